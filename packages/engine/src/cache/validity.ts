import { type FileDiff, isAtLeast, type Lens } from "@vetdiff/core";
import { memoize } from "@vetdiff/utils";
import { placeFinding } from "../issues/place-findings.js";
import { isUnplacedBlocker } from "../issues/unplaced.js";
import type { Finding } from "../model/answer.js";
import type { Prompter } from "../model/prompter.js";
import { type ToolUse, useTool } from "../model/tools.js";
import type { Session } from "../session.js";
import type { Entry, StoredFinding } from "./entry.js";
import { renumber } from "./renumber.js";
import type { Views } from "./views.js";

/**
 * Decides which stored answer, if any, stands for the one that the model would give today. The entries under one
 * key agree on the prompt and the file's diff, so this compares all else that the model was shown.
 */
export function createValidator(session: Session, { code }: Prompter, views: Views) {
  const objective = session.job.objective ?? null;
  const blocks = ({ severity }: Finding) => isAtLeast(severity, session.job.limits.failOn);
  const hasBlocker = ({ findings }: Entry) => findings.some(blocks);
  const returnsSameResult = memoize(async (stored: string) => {
    const use: ToolUse = JSON.parse(stored);
    return code !== null && (await useTool(code, use, use.maxBytes)).use.hash === use.hash;
  });

  /** The model would be shown nothing new about the file, and all that it saw is still so. */
  async function showsTheSame(file: FileDiff, entry: Entry): Promise<boolean> {
    const { found, shown } = await views.excerptsOf(file);
    const [before, today] = [new Set(entry.excerpts), new Set(found.map(({ hash }) => hash))];
    if (!shown.every(({ hash }) => before.has(hash)) || !entry.excerpts.every((hash) => today.has(hash)))
      return false;
    for (const use of entry.toolUses) if (!(await returnsSameResult(JSON.stringify(use)))) return false;
    return true;
  }

  async function stillBlocks(lens: Lens, finding: StoredFinding): Promise<boolean> {
    if (isUnplacedBlocker(session, await placeFinding(session, finding, lens.id))) return false;
    return (
      finding.relatedCode === undefined || finding.relatedCode === (await code?.hashRelatedCode(finding))
    );
  }

  return {
    /** The findings, with what `find` needs in order to notice a fix in another file. */
    withRelatedCode: (findings: readonly Finding[]): Promise<StoredFinding[]> =>
      Promise.all(
        findings.map(async (finding) =>
          blocks(finding) && code
            ? { ...finding, relatedCode: await code.hashRelatedCode(finding) }
            : finding,
        ),
      ),

    /**
     * Whether one diff has both blocked and passed. What made the difference may be any other diff of its request,
     * so it must not be asked about without them.
     */
    wasOverturned: (entries: readonly Entry[]) => entries.some(hasBlocker) && !entries.every(hasBlocker),

    /** `entries` are the newest first. */
    async find(lens: Lens, file: FileDiff, entries: readonly Entry[]): Promise<Entry | null> {
      // Once this diff has blocked, anything else in the prompt may be what decides: another file's diff may fix
      // the issue, and a pass that came from such a fix must not outlive it.
      const hasBlocked = entries.some(hasBlocker);
      const sameObjective = entries.filter((entry) => entry.objective === objective);
      // A commit's hook has no objective, and still reuses the turn's review.
      const usable =
        objective === null && !hasBlocked ? new Set([...sameObjective, ...entries]) : sameObjective;
      for (const entry of usable) {
        const needsSurroundings = hasBlocked || entry.needsSurroundings;
        if (needsSurroundings && entry.surroundings !== (await views.surroundingsOf(file))) continue;
        if (!(await showsTheSame(file, entry))) continue;
        const findings = entry.findings.map((finding) => renumber(finding, file, entry.starts));
        const stand = await Promise.all(findings.filter(blocks).map((finding) => stillBlocks(lens, finding)));
        if (!stand.includes(false)) return { ...entry, findings };
      }
      return null;
    },
  };
}
