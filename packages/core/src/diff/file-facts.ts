import type { FileDiff } from "./model.js";

const EMPTY_BLOBS = [
  "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
  "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
];

/** A modified file about which nothing else is known yet. */
export function blankFile(path: string): FileDiff {
  const unknown = { oldMode: null, newMode: null, oldBlob: null, newBlob: null };
  return { path, oldPath: path, status: "modified", ...unknown, binary: false, hunks: [] };
}

/** Whether the ids say that the content changed. An absent file counts as an empty one. */
export function blobsDiffer({ oldBlob, newBlob }: FileDiff): boolean {
  const isEmpty = (id: string | null) => id === null || EMPTY_BLOBS.some((empty) => empty.startsWith(id));
  return oldBlob !== newBlob && !(isEmpty(oldBlob) && isEmpty(newBlob));
}

/** Whether it went between being a file, a symlink and a submodule. */
export function changesType({ oldMode, newMode }: Pick<FileDiff, "oldMode" | "newMode">): boolean {
  return oldMode !== null && newMode !== null && oldMode.slice(0, 2) !== newMode.slice(0, 2);
}
