import {
  type FileVersion,
  type LineEdit,
  reverseEdit,
  type SnapshotStore,
  spliceLines,
  splitByteLines,
} from "@vetdiff/core";
import type { FileNotes, LineSpan } from "../store/state.js";
import { allHaveLines, isRegular, sameVersion } from "../versions.js";
import { lineEditsOf, type SplitFile, splitFile } from "./hunks.js";
import { coversWholeFile, hashesOfLines, spanOf, WHOLE_FILE } from "./mixed.js";
import { newSpan, oldSpan, overlapping, renumbering, touchesAny } from "./spans.js";

/** One path as the person has it, as the agent left it, and as it is now. */
export interface ThreeVersions {
  path: string;
  baseline: FileVersion | null;
  seen: FileVersion | null;
  disk: FileVersion | null;
}

/**
 * Takes the person's edits, from `seen` to `disk`, into the baseline, and returns what is then pending.
 * An edit that overlaps a pending hunk cannot be told from it, so it stays, and that hunk is mixed.
 */
export async function foldEdits(
  store: SnapshotStore,
  versions: ThreeVersions,
  notes: FileNotes | undefined,
): Promise<SplitFile> {
  const { path, baseline, seen, disk } = versions;
  if (sameVersion(baseline, seen) || sameVersion(baseline, disk))
    return { path, old: disk, new: disk, hunks: [] };
  const split = (old: FileVersion | null, current: FileVersion | null, known?: FileNotes) =>
    splitFile(store, { path, old, new: current }, known);
  if (!isRegular(baseline) || !isRegular(seen) || !isRegular(disk))
    return split(baseline, disk, { mixed: [WHOLE_FILE] });

  const mode = disk.mode === seen.mode ? baseline.mode : disk.mode;
  if (seen.blob === disk.blob) return split({ mode, blob: baseline.blob }, disk, notes);
  if (seen.blob === baseline.blob) return split({ mode, blob: disk.blob }, disk);
  if (!(await allHaveLines(store, [baseline, seen, disk])))
    return split(baseline, disk, { mixed: [WHOLE_FILE] });

  const [pending, [own = []], oldBytes, diskBytes] = await Promise.all([
    split(baseline, seen, notes),
    store.compareBlobs([[seen.blob, disk.blob]]),
    store.readBlob(baseline.blob),
    store.readBlob(disk.blob),
  ]);
  const { clean, conflicting } = partitionEdits(lineEditsOf(pending.hunks), own, oldBytes, diskBytes);
  const folded = { mode, blob: await store.writeBlob(spliceLines(oldBytes, diskBytes, clean)) };
  const lineAfter = renumbering(clean);
  const moved = ([from, to]: LineSpan): LineSpan => [lineAfter(from), lineAfter(to)];

  // Marks from earlier turns stay, unless the person has just worked on that very place.
  const isReworked = touchesAny(conflicting.map(oldSpan));
  const earlier = pending.hunks
    .filter((hunk) => hunk.mixed && hunk.part !== "mode")
    .map(spanOf)
    .filter((span) => !isReworked(span));
  const diskLines = splitByteLines(diskBytes);
  const written = hashesOfLines(conflicting.flatMap((edit) => diskLines.slice(edit.newFrom, edit.newTo)));
  const file = await split(folded, disk, {
    mixed: notes?.mixed.some(coversWholeFile) ? [WHOLE_FILE] : earlier.map(moved),
    written: [...new Set([...(notes?.written ?? []), ...written])],
  });
  const [inOld, inNew] = [
    touchesAny(conflicting.map(oldSpan).map(moved)),
    touchesAny(conflicting.map(newSpan)),
  ];
  for (const hunk of file.hunks)
    hunk.mixed ||= typeof hunk.part !== "string" && (inOld(oldSpan(hunk.part)) || inNew(newSpan(hunk.part)));
  return file;
}

/** Gives the person's edits the baseline's line numbers, and separates those that overlap a pending hunk. */
function partitionEdits(
  pending: readonly LineEdit[],
  own: readonly LineEdit[],
  baseline: Uint8Array,
  disk: Uint8Array,
): { clean: LineEdit[]; conflicting: LineEdit[] } {
  const back = pending.map(reverseEdit);
  const lineBefore = renumbering(back);
  const [baselineLines, diskLines] = [splitByteLines(baseline).length, splitByteLines(disk).length];
  const endsOpen = (bytes: Uint8Array) => bytes.length > 0 && bytes.at(-1) !== 10;
  const clean: LineEdit[] = [];
  const conflicting: LineEdit[] = [];
  for (const edit of own) {
    const met = overlapping(back, edit);
    const [first, last] = [met[0], met.at(-1)];
    const from = first && first.oldFrom <= edit.oldFrom ? first.newFrom : lineBefore(edit.oldFrom);
    const to = last ? last.newTo + Math.max(0, edit.oldTo - last.oldTo) : from + edit.oldTo - edit.oldFrom;
    // A last line without its LF must not have another line put after it.
    const joinsLines =
      edit.newTo > edit.newFrom &&
      ((from === baselineLines && endsOpen(baseline)) ||
        (edit.newTo === diskLines && endsOpen(disk) && to < baselineLines));
    (met.length > 0 || joinsLines ? conflicting : clean).push({ ...edit, oldFrom: from, oldTo: to });
  }
  return { clean, conflicting };
}
