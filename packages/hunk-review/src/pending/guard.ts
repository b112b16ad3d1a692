import { type PathDifference, UNRECORDED } from "@vetdiff/core";
import { foldersAbove } from "@vetdiff/utils";
import type { State } from "../store/state.js";

/** Makes a function that says why a file must not be rejected, or gives null. */
export function createGuard(
  state: State,
  differences: readonly PathDifference[],
  onlyCopies: ReadonlySet<string>,
): (file: PathDifference) => string | null {
  const ignored = new Set(state.ignored);
  // With no snapshot, nothing says what was ignored before such a file changed.
  const loosened = new Set(
    differences.filter(({ path, old }) => !state.turn && old && isRuleFile(path)).map(({ path }) => path),
  );
  return ({ path, old, new: current }) => {
    if (old?.mode === UNRECORDED) return "it was too large for the snapshot, or unreadable";
    if (current?.mode === UNRECORDED) return "it is too large to keep for undo, or unreadable";
    if (!old && ignoredEntriesOf(ignored, path).length > 0)
      return "it was ignored at the snapshot, so it may not be new";
    if (onlyCopies.has(path))
      return "its content was moved here from where no snapshot looks, so it may be the only copy";
    if (old) return null;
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
