import {
  type FileVersion,
  type LineEdit,
  lineAfter,
  reverseEdit,
  type SnapshotStore,
  spliceLines,
  splitByteLines,
} from "@vetdiff/core";
import type { FileNotes, Span } from "../store/state.js";
import { allHaveLines, isRegular, sameVersion } from "../versions.js";
import { lineEditsOf, type SplitFile, splitFiles } from "./hunks.js";
import { coversWholeFile, gap, hashesOfLines, spanOf, WHOLE_FILE } from "./mixed.js";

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
  const split = async (
    old: FileVersion | null,
    current: FileVersion | null,
    known: FileNotes | undefined,
  ) => {
    const [file] = await splitFiles(
      store,
      [{ path, old, new: current }],
      new Map(known ? [[path, known]] : []),
    );
    return file ?? { path, old, new: current, hunks: [] };
  };
  if (!isRegular(baseline) || !isRegular(seen) || !isRegular(disk))
    return split(baseline, disk, { mixed: [WHOLE_FILE] });

  const mode = disk.mode === seen.mode ? baseline.mode : disk.mode;
  if (seen.blob === disk.blob) return split({ mode, blob: baseline.blob }, disk, notes);
  if (seen.blob === baseline.blob) return split({ mode, blob: disk.blob }, disk, undefined);
  if (!(await allHaveLines(store, [baseline, seen, disk])))
    return split(baseline, disk, { mixed: [WHOLE_FILE] });

  const [pending, [own = []], oldBytes, diskBytes] = await Promise.all([
    split(baseline, seen, notes),
    store.compareBlobs([[seen.blob, disk.blob]]),
    store.readBlob(baseline.blob),
    store.readBlob(disk.blob),
  ]);
  const { apart, tangled } = sortEdits(lineEditsOf(pending.hunks), own, oldBytes, diskBytes);
  const folded = { mode, blob: await store.writeBlob(spliceLines(oldBytes, diskBytes, apart)) };
  const moved = ([from, to]: Span): Span => [lineAfter(apart, from), lineAfter(apart, to)];

  // Marks from earlier turns stay, unless the person has just worked on that very place.
  const earlier = pending.hunks
    .filter((hunk) => hunk.mixed && hunk.part !== "mode")
    .map(spanOf)
    .filter((span) => !tangled.some((edit) => gap(span, [edit.oldFrom, edit.oldTo]) === 0));
  const diskLines = splitByteLines(diskBytes);
  const written = hashesOfLines(tangled.flatMap((edit) => diskLines.slice(edit.newFrom, edit.newTo)));
  const file = await split(folded, disk, {
    mixed: notes?.mixed.some(coversWholeFile) ? [WHOLE_FILE] : earlier.map(moved),
    written: [...new Set([...(notes?.written ?? []), ...written])],
  });
  const holds = (hunk: LineEdit) => (edit: LineEdit) =>
    gap([hunk.oldFrom, hunk.oldTo], moved([edit.oldFrom, edit.oldTo])) === 0 ||
    gap([hunk.newFrom, hunk.newTo], [edit.newFrom, edit.newTo]) === 0;
  for (const hunk of file.hunks)
    hunk.mixed ||= typeof hunk.part !== "string" && tangled.some(holds(hunk.part));
  return file;
}

/** Renumbers the person's edits from the baseline's lines, and parts those that meet a pending hunk. */
function sortEdits(
  pending: readonly LineEdit[],
  own: readonly LineEdit[],
  baseline: Uint8Array,
  disk: Uint8Array,
): { apart: LineEdit[]; tangled: LineEdit[] } {
  const back = pending.map(reverseEdit);
  const [baselineLines, diskLines] = [splitByteLines(baseline).length, splitByteLines(disk).length];
  const endsOpen = (bytes: Uint8Array) => bytes.length > 0 && bytes.at(-1) !== 10;
  const apart: LineEdit[] = [];
  const tangled: LineEdit[] = [];
  for (const edit of own) {
    const met = back.filter((hunk) => overlap(hunk, edit));
    const [first, last] = [met[0], met.at(-1)];
    const from = first && first.oldFrom <= edit.oldFrom ? first.newFrom : lineAfter(back, edit.oldFrom);
    const to = last ? last.newTo + Math.max(0, edit.oldTo - last.oldTo) : from + edit.oldTo - edit.oldFrom;
    // A last line without its LF must not have another line put after it.
    const joinsLines =
      edit.newTo > edit.newFrom &&
      ((from === baselineLines && endsOpen(baseline)) ||
        (edit.newTo === diskLines && endsOpen(disk) && to < baselineLines));
    (met.length > 0 || joinsLines ? tangled : apart).push({ ...edit, oldFrom: from, oldTo: to });
  }
  return { apart, tangled };
}

/** Edits that merely touch do not overlap, unless both insert at one place, where their order is unknown. */
export function overlap(a: LineEdit, b: LineEdit): boolean {
  if (a.oldFrom === a.oldTo && b.oldFrom === b.oldTo) return a.oldFrom === b.oldFrom;
  return a.oldFrom < b.oldTo && b.oldFrom < a.oldTo;
}
