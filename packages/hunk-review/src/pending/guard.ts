import { type PathDifference, type SnapshotStore, UNRECORDED } from "@vetdiff/core";
import { foldersAbove } from "@vetdiff/core/internal";
import { statAt } from "../disk/work-tree.js";
import type { State } from "../store/state.js";

/** Makes a function that says why a file must not be rejected, or gives null. */
export async function createGuard(
  store: SnapshotStore,
  state: State,
  differences: readonly PathDifference[],
): Promise<(file: PathDifference) => string | null> {
  const ignored = new Set(state.ignored);
  const onlyCopies = await findOnlyCopies(store, state, differences);
  // With no snapshot, nothing says what was ignored before such a file changed.
  const loosened = new Set(
    differences.filter(({ path, old }) => !state.turn && old && isRuleFile(path)).map(({ path }) => path),
  );
  return ({ path, old, new: current }) => {
    if (old?.mode === UNRECORDED) return "it was too large for the snapshot, or unreadable";
    if (current?.mode === UNRECORDED) return "it is too large to keep for undo, or unreadable";
    if (old) return null;
    if (ignoredEntriesOf(ignored, path).length > 0)
      return "it was ignored at the snapshot, so it may not be new";
    if (onlyCopies.has(path))
      return "it is older than the snapshot and was moved here, so it may be the only copy";
    const suspect = foldersAbove(path).some((folder) => loosened.has(`${folder}.gitignore`));
    return suspect ? "a changed .gitignore may have hidden it before, so decide that file first" : null;
  };
}

/** The entries of a list of ignored files and folders that cover a path. */
export function ignoredEntriesOf(ignored: ReadonlySet<string>, path: string): string[] {
  return [...foldersAbove(path), path].filter((entry) => ignored.has(entry));
}

export function isRuleFile(path: string): boolean {
  return /(^|\/)\.gitignore$/.test(path);
}

/** Added files that were moved here from where no snapshot looks: an ignored path, or outside the tree. */
async function findOnlyCopies(
  store: SnapshotStore,
  { since, turn }: State,
  differences: readonly PathDifference[],
): Promise<Set<string>> {
  if (!turn) return new Set();
  const recorded = new Set(differences.map(({ old }) => old?.blob));
  const moved = differences.filter((file) => {
    const stats = !file.old && !recorded.has(file.new?.blob) && statAt(store.root, file.path);
    if (!stats || stats.nlink > 1n) return false;
    return stats.birthtimeMs > 0n && stats.birthtimeMs < since && stats.mtimeMs < since;
  });
  // The other half of a rename may have been decided already.
  if (moved.length > 0)
    for (const path of turn.decided) recorded.add((await store.version(turn.baseline, path))?.blob);
  return new Set(moved.filter((file) => !recorded.has(file.new?.blob)).map(({ path }) => path));
}
