import { createHash } from "node:crypto";
import {
  type Check,
  type CheckInput,
  hashOf,
  memoize,
  type ReviewCache,
  type Side,
  type Tree,
} from "@vetdiff/core";
import manifest from "../../package.json" with { type: "json" };

/**
 * The built-in checks that found nothing in an agent's latest turn, and all that they read. While that is the
 * same they would find nothing again, so the turn's commit can do without them, and so without the parser.
 */
export interface CleanChecks {
  /** A hash of the change. */
  change: string;
  paths: string[];
  ids: string[];
  reads: Read[];
  at: number;
}

/** A search or a listing depends on the whole tree. */
type Read = [side: Side, call: "read" | "sizes" | "tree", paths: string[], hash: string];

const KEY = `clean checks ${manifest.version}`;
// The checks are a package of their own, which can be upgraded alone.
const MAX_AGE_MS = 24 * 3_600_000;
const MAX_READS = 500;

export async function readCleanChecks(store: ReviewCache): Promise<CleanChecks | null> {
  const entry = (await store.get(KEY).catch(() => null)) as CleanChecks | null;
  return entry && Date.now() - entry.at < MAX_AGE_MS ? entry : null;
}

/** The same checks, but those that are known to find nothing do not run. */
export function skipClean(checks: readonly Check[], clean: CleanChecks): Check[] {
  const stands = memoize(async (input: CheckInput) => {
    const { trees } = input;
    if (!trees || hashOfChange(input) !== clean.change) return false;
    const same = clean.reads.map(
      async ([side, call, paths, hash]) => (await replay(trees[side], call, paths)) === hash,
    );
    return !(await Promise.all(same).catch(() => [false])).includes(false);
  });
  return checks.map((check) =>
    clean.ids.includes(check.id)
      ? { ...check, run: async (input) => ((await stands(input)) ? [] : check.run(input)) }
      : check,
  );
}

/** The same checks, watched. Call `save` when all of them have run. */
export function watchChecks(
  checks: readonly Check[],
  store: ReviewCache,
): { checks: Check[]; save(): Promise<void> } {
  const reads = new Map<string, Promise<Read>>();
  const ids: string[] = [];
  let given: CheckInput | undefined;
  let isLimited = false;
  const watch = (tree: Tree, side: Side): Tree => {
    const note = <T>(call: Read[1], paths: readonly string[], result: Promise<T>) => {
      const read = result.then((value): Read => [side, call, [...paths], hashOfResult(tree, call, value)]);
      read.catch(() => {});
      reads.set(hashOf(side, call, paths), read);
      return result;
    };
    return {
      id: tree.id,
      read: (path) => note("read", [path], tree.read(path)),
      sizes: (paths) => note("sizes", paths, tree.sizes(paths)),
      list: () => note("tree", [], tree.list()),
      search: (...args) => note("tree", [], tree.search(...args)),
    };
  };
  const watched = memoize((input: CheckInput): CheckInput => {
    given = input;
    return {
      ...input,
      trees: input.trees && { old: watch(input.trees.old, "old"), new: watch(input.trees.new, "new") },
      limited(file, reason) {
        isLimited = true;
        input.limited(file, reason);
      },
    };
  });
  return {
    checks: checks.map((check) => ({
      ...check,
      async run(input) {
        const findings = await check.run(watched(input));
        if (findings.length === 0) ids.push(check.id);
        return findings;
      },
    })),
    async save() {
      // A turn with no edits leaves the last entry. Paths are kept unredacted, so a change with a secret is not noted.
      if (!given?.files.length || isLimited || reads.size > MAX_READS || !ids.includes("secret")) return;
      const known = { change: hashOfChange(given), paths: given.files.map(({ path }) => path), ids };
      await Promise.all(reads.values())
        .then((all) => store.set(KEY, { ...known, reads: all, at: Date.now() } satisfies CleanChecks))
        // It only saves time.
        .catch(() => {});
    },
  };
}

/** The ids of the blobs stand for the text outside the hunks. */
function hashOfChange({ files, excluded }: CheckInput): string {
  return hashOf(files, excluded);
}

async function replay(tree: Tree, call: Read[1], paths: string[]): Promise<string> {
  if (call === "tree") return tree.id;
  return hashOfResult(tree, call, await (call === "read" ? tree.read(paths[0] ?? "") : tree.sizes(paths)));
}

function hashOfResult(tree: Tree, call: Read[1], value: unknown): string {
  if (call === "tree") return tree.id;
  if (value instanceof Uint8Array) return createHash("sha256").update(value).digest("hex");
  return hashOf(value);
}
