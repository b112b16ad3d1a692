import type { DiffHunk, FileDiff } from "@vetdiff/core";

/** The diff of a text file that did not come from git, and so has no modes or blob ids. */
export function plainDiff(path: string, status: FileDiff["status"], hunks: DiffHunk[]): FileDiff {
  const unknown = { oldMode: null, newMode: null, oldBlob: null, newBlob: null };
  return { ...unknown, path, oldPath: path, status, binary: false, hunks };
}
