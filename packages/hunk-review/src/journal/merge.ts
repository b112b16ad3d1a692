import { type FileVersion, type SnapshotStore, spliceLines, splitByteLines } from "@vetdiff/core";
import { overlapping, renumbering } from "../pending/spans.js";
import { allHaveLines, isRegular, sameVersion } from "../versions.js";

/** `current` with the change from `from` to `to` made in it, unless its own edits of `from` overlap that. */
export async function mergeChange(
  store: SnapshotStore,
  [from, to]: readonly [from: FileVersion | null, to: FileVersion | null],
  current: FileVersion | null,
): Promise<FileVersion | null | "overlap"> {
  if (sameVersion(current, from) || sameVersion(current, to)) return to;
  if (!isRegular(from) || !isRegular(to) || !isRegular(current)) return "overlap";
  const mode = from.mode === to.mode ? current.mode : to.mode;
  if (from.blob === to.blob) return { mode, blob: current.blob };
  if (from.blob === current.blob) return { mode, blob: to.blob };
  if (!(await allHaveLines(store, [from, to, current]))) return "overlap";

  const [[change = [], own = []], currentBytes, toBytes] = await Promise.all([
    store.compareBlobs([
      [from.blob, to.blob],
      [from.blob, current.blob],
    ]),
    store.readBlob(current.blob),
    store.readBlob(to.blob),
  ]);
  if (change.some((edit) => overlapping(own, edit).length > 0)) return "overlap";
  const lineAfter = renumbering(own);
  const moved = change.map((edit) => {
    const oldFrom = lineAfter(edit.oldFrom);
    return { ...edit, oldFrom, oldTo: oldFrom + edit.oldTo - edit.oldFrom };
  });
  const bytes = spliceLines(currentBytes, toBytes, moved);
  // A line is missing if one was put after a last line that has no LF.
  const expected = renumbering(moved)(splitByteLines(currentBytes).length);
  return splitByteLines(bytes).length === expected ? { mode, blob: await store.writeBlob(bytes) } : "overlap";
}
