import type { FileDiff, SuppressedIssue } from "@vetdiff/core";
import {
  type Anchor,
  anchorQuote,
  fitReplacement,
  linesAt,
  type Place,
  placeOf,
} from "@vetdiff/core/internal";
import { promptPath, unescapeTags } from "@vetdiff/lenses";
import type { Finding } from "../model/answer.js";
import type { Session } from "../session.js";
import { type Draft, issueAt, issueOnFile, type Statement } from "./build.js";
import { isEvidence, stillParses } from "./second-look.js";

export type SuppressedDraft = Omit<SuppressedIssue, "id">;

/** Finds the code that a model's finding is about, or suppresses it when there is none. */
export async function placeFinding(
  session: Session,
  finding: Finding,
  lens: string,
): Promise<Draft | SuppressedDraft> {
  const { draft, place } = await locate(session, finding, lens);
  const { refutation } = finding;
  if (!refutation || "reason" in draft) return draft;
  const file = await findFile(session, refutation.file);
  const cited =
    file && (await search(session, { quote: refutation.quote, side: "new", line_start: null }, [file]));
  if (
    !cited ||
    !(await isEvidence(
      session,
      cited.file,
      cited.anchor,
      place,
      `${draft.quote} ${draft.title} ${draft.rationale}`,
    ))
  )
    return draft;
  const line = linesAt(cited.anchor)[0];
  return {
    ...draft,
    reason: "refuted",
    detail:
      `${refutation.reason} See ${cited.file.path}:${line?.number}: ${line?.text.trim().slice(0, 200)}`.trim(),
  };
}

async function locate(
  session: Session,
  finding: Finding,
  lens: string,
): Promise<{ draft: Draft | SuppressedDraft; place: Place | null }> {
  const { reader, job } = session;
  const statement: Statement = { ...finding, origin: "lens", source: lens };
  const named = await findFile(session, finding.file);
  const unanchored = (detail: string) => {
    const { line_start, line_end, quote } = finding;
    const draft: SuppressedDraft = {
      ...issueOnFile(statement, finding.file, finding.side),
      line_start,
      line_end,
      quote,
      reason: "unanchored",
      detail,
    };
    return { draft, place: null };
  };

  if (finding.quote.trim() !== "") {
    const inNamed = named && (await search(session, finding, [named]));
    const found =
      inNamed ||
      (isWholeFile(finding, named) ? null : await search(session, finding, job.change.files, true));
    if (found) {
      const replacement =
        finding.replacement === null ? null : fitReplacement(found.anchor, unescapeTags(finding.replacement));
      const fits =
        replacement !== null && (await stillParses(session, found.file, found.anchor, replacement));
      return {
        draft: issueAt(statement, found.file, found.anchor, fits ? replacement : null),
        place: found.anchor,
      };
    }
  }
  if (!named) return unanchored(`The file ${finding.file} does not exist.`);
  const side = named.status === "deleted" ? "old" : named.status === "added" ? "new" : finding.side;
  if (isWholeFile(finding, named)) return { draft: issueOnFile(statement, named.path, side), place: null };
  if (finding.quote.trim() !== "") return unanchored(`The quoted code does not exist in ${named.path}.`);
  const place = placeOf(
    await reader.source(named, side),
    finding.line_start ?? 0,
    finding.line_end ?? undefined,
  );
  return place
    ? { draft: issueAt(statement, named, place, null), place }
    : unanchored(`Line ${finding.line_start} does not exist in ${named.path}.`);
}

function isWholeFile({ quote, line_start }: Finding, file: FileDiff | null): boolean {
  if (!file) return false;
  // A rename or a change of mode has no lines, so the model can quote only its heading.
  const headingOnly =
    file.hunks.length === 0 && (file.oldMode !== file.newMode || file.oldPath !== file.path);
  const quotesHeading = quote.trim() === file.path || quote.startsWith(`File: ${promptPath(file.path)}`);
  return headingOnly || quotesHeading || (quote.trim() === "" && line_start === null);
}

async function findFile({ job, reader }: Session, name: string): Promise<FileDiff | null> {
  const { files } = job.change;
  // Models add quotes, a line number, or the rest of the file's heading.
  const bare = name
    .trim()
    .replace(/^File: |^[`"']|[`"']$/g, "")
    .replace(/(?::\d+(?:[-:]\d+)?| \((?:added|modified|deleted|renamed|copied)\b.*\))$/, "")
    .replaceAll("\\", "/");
  const spellings = [name, bare, bare.replace(/^(?:\.?\/|[ab]\/)/, "")];
  for (const spelling of spellings) {
    const found =
      files.find((file) => file.path === spelling || promptPath(file.path) === spelling) ??
      files.find((file) => file.oldPath === spelling && file.status === "renamed") ??
      (await reader.unchanged(spelling));
    if (found) return found;
  }
  const byEnding = files.filter((file) => file.path.endsWith(`/${spellings.at(-1)}`));
  if (byEnding.length === 1) return byEnding[0] ?? null;
  if (!/^(?:[A-Za-z]:)?\//.test(bare)) return null;
  const byRoot = files.filter((file) => bare.endsWith(`/${file.path}`));
  return byRoot.sort((a, b) => b.path.length - a.path.length)[0] ?? null;
}

// Shorter code stands in too many files to show which one the model meant.
const MIN_QUOTE_ELSEWHERE = 12;

/** With `elsewhere`, the model named another file, so only an exact quote of changed lines counts. */
async function search(
  { reader }: Session,
  finding: Pick<Finding, "quote" | "side" | "line_start">,
  files: readonly FileDiff[],
  elsewhere = false,
): Promise<{ file: FileDiff; anchor: Anchor } | null> {
  if (elsewhere && finding.quote.trim().length < MIN_QUOTE_ELSEWHERE) return null;
  const hint = { side: finding.side, line: finding.line_start };
  for (const file of files) {
    const sources = await Promise.all([reader.source(file, "new"), reader.source(file, "old")]);
    const anchor = anchorQuote(finding.quote, sources, hint);
    const unescaped = unescapeTags(finding.quote);
    const best =
      anchor?.quote || unescaped === finding.quote ? anchor : anchorQuote(unescaped, sources, hint);
    if (!best) continue;
    const changed = best.source.lines.slice(best.first, best.last + 1).some((line) => line.changed);
    if (!elsewhere || (best.quote !== null && changed)) return { file, anchor: best };
  }
  return null;
}
