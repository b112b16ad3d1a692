import { scanSecrets } from "@vetdiff/checks";
import type { Check, CheckInput, FileDiff, ReviewCache } from "@vetdiff/core";
import { hashOf, memoize } from "@vetdiff/core/internal";
import manifest from "../../package.json" with { type: "json" };
import { type Read, readsTheSame, watchTrees } from "./tree-reads.js";

/**
 * The built-in checks that found nothing in the latest change, and all that they read. While that is the same
 * they would find nothing again, so a second review or a turn's commit can do without them and the parser.
 */
interface CleanChecks {
  /** A hash of the change, and a quicker one of its new blobs alone. */
  change: string;
  blobs: string;
  ids: string[];
  reads: Read[];
  at: number;
}

export interface RememberedChecks {
  checks: Check[];
  /** Whether these files are likely to need no checking. */
  knows(files: readonly FileDiff[]): boolean;
  /** Call it when all the checks have run. */
  save(): Promise<void>;
}

const KEY = `clean checks ${manifest.version}`;
// The checks are a package of their own, which can be upgraded alone.
const MAX_AGE_MS = 24 * 3_600_000;
const MAX_READS = 5000;

/** The same checks, noting those that find nothing. With `reuse`, those that were noted before do not run. */
export async function rememberChecks(
  checks: readonly Check[],
  store: ReviewCache,
  reuse: boolean,
): Promise<RememberedChecks> {
  const entry = reuse ? ((await store.get(KEY).catch(() => null)) as CleanChecks | null) : null;
  const earlier = entry && Date.now() - entry.at < MAX_AGE_MS ? entry : null;
  const ids: string[] = [];
  let finish: (() => Promise<void>) | undefined;

  const start = memoize(async (input: CheckInput): Promise<{ given: CheckInput; skipped: string[] }> => {
    const { files, excluded, trees } = input;
    // A turn with no edits leaves the last entry.
    if (!trees || files.length === 0) return { given: input, skipped: [] };
    // The ids of the blobs stand for the text outside the hunks.
    const change = hashOf(files, excluded);
    if (change === earlier?.change && (await readsTheSame(trees, earlier.reads)))
      return { given: input, skipped: earlier.ids };

    const watched = watchTrees(trees);
    let isLimited = false;
    finish = async () => {
      const reads = await watched.reads();
      if (isLimited || reads.length > MAX_READS || !ids.includes("secret")) return;
      // Paths are kept unredacted, so a change with a secret, in its text or in a name, is not noted.
      if ((await scanSecrets(reads.flatMap(([, , paths]) => paths).join("\n"), "")).length > 0) return;
      const blobs = hashOfBlobs([...files, ...excluded]);
      await store.set(KEY, { change, blobs, ids, reads, at: Date.now() } satisfies CleanChecks);
    };
    const limited: CheckInput["limited"] = (file, reason) => {
      isLimited = true;
      input.limited(file, reason);
    };
    return { given: { ...input, trees: watched.trees, limited }, skipped: [] };
  });

  return {
    checks: checks.map((check) => ({
      ...check,
      async run(input) {
        const { given, skipped } = await start(input);
        const findings = skipped.includes(check.id) ? [] : await check.run(given);
        if (findings.length === 0) ids.push(check.id);
        return findings;
      },
    })),
    knows: (files) => earlier?.blobs === hashOfBlobs(files),
    // It only saves time.
    save: async () => finish?.().catch(() => {}),
  };
}

function hashOfBlobs(files: readonly FileDiff[]): string {
  return hashOf(files.map(({ newBlob }) => newBlob).sort());
}
