import { type FileVersion, type PathDifference, type SnapshotStore, VetdiffError } from "@vetdiff/core";
import { versionOnDisk } from "../disk/work-tree.js";
import { coversWholeFile, WHOLE_FILE } from "../pending/mixed.js";
import { renumbering } from "../pending/spans.js";
import type { FileNotes, LineSpan, State } from "../store/state.js";
import { isRegular, sameVersion } from "../versions.js";
import type { JournalEntry } from "./entry.js";
import { mergeChange } from "./merge.js";

type Edits = [path: string, version: FileVersion | null][];

/** Rebases an entry onto the current baseline and files, as if its step had been the latest. */
export async function rebaseEntry(
  store: SnapshotStore,
  state: State,
  entry: JournalEntry,
): Promise<JournalEntry> {
  const rebase = async (pair: JournalEntry["disk"], read: (path: string) => Promise<FileVersion | null>) => {
    const [before, after]: [Edits, Edits] = [[], []];
    for (const { path, old, new: made } of await store.compareTrees(...pair)) {
      const current = await read(path);
      if (sameVersion(current, old) || sameVersion(current, made)) continue;
      const without = await mergeChange(store, [made, old], current);
      if (without === "overlap") throw overlapping(path, entry);
      before.push([path, without]);
      after.push([path, current]);
    }
    return editPair(store, pair, before, after);
  };
  const baseline = await rebase(entry.baseline, (path) => store.version(state.baseline, path));
  const disk = await rebase(entry.disk, (path) => versionOnDisk(store, path));

  const present = new Map(state.notes);
  const notes: JournalEntry["notes"] = [];
  for (const [path, before, after] of entry.notes) {
    const now = present.get(path) ?? null;
    const [first, made, current] = await Promise.all([
      store.version(entry.baseline[0], path),
      store.version(entry.baseline[1], path),
      store.version(state.baseline, path),
    ]);
    if (sameVersion(made, current) && JSON.stringify(now) === JSON.stringify(after)) {
      notes.push([path, before, after]);
      continue;
    }
    const target = sameVersion(first, made) ? current : await store.version(baseline[0], path);
    const mixed = [
      ...(await renumber(store, before, first, target)),
      ...(await renumber(store, now, current, target)),
    ];
    const written = [...new Set([...(before?.written ?? []), ...(now?.written ?? [])])];
    notes.push([path, { ...before, mixed, written }, now]);
  }
  return { ...entry, baseline, disk, notes, rebased: true };
}

/** Rebases a later entry as if these changes to the baseline had never been made. Null if that changes nothing. */
export async function withoutMoves(
  store: SnapshotStore,
  entry: JournalEntry,
  moves: readonly PathDifference[],
): Promise<JournalEntry | null> {
  const [before, after]: [Edits, Edits] = [[], []];
  for (const { path, old, new: made } of moves) {
    const first = await store.version(entry.baseline[0], path);
    const second = await store.version(entry.baseline[1], path);
    if (sameVersion(first, second)) continue;
    const from = await mergeChange(store, [made, old], first);
    const to = await mergeChange(store, [made, old], second);
    // The entry then stays as it is, and a walk over it refuses.
    if (from === "overlap" || to === "overlap") continue;
    before.push([path, from]);
    after.push([path, to]);
  }
  if (before.length === 0) return null;
  const paths = new Set(before.map(([path]) => path));
  // Its line numbers refer to the old baseline, so the whole file is marked as mixed.
  const widen = (notes: FileNotes | null) => (notes?.mixed.length ? { mixed: [WHOLE_FILE] } : notes);
  return {
    ...entry,
    baseline: await editPair(store, entry.baseline, before, after),
    notes: entry.notes.map(([path, from, to]) =>
      paths.has(path) ? [path, widen(from), widen(to)] : [path, from, to],
    ),
  };
}

async function editPair(
  store: SnapshotStore,
  pair: JournalEntry["disk"],
  before: Edits,
  after: Edits,
): Promise<JournalEntry["disk"]> {
  if (before.length === 0) return pair;
  return [await store.editTree(pair[0], before), await store.editTree(pair[1], after)];
}

/** The marked spans of one version, in the lines of another. */
async function renumber(
  store: SnapshotStore,
  notes: FileNotes | null,
  from: FileVersion | null,
  to: FileVersion | null,
): Promise<LineSpan[]> {
  const spans = notes?.mixed ?? [];
  if (spans.length === 0 || from?.blob === to?.blob) return spans;
  if (spans.some(coversWholeFile) || !isRegular(from) || !isRegular(to)) return [WHOLE_FILE];
  const [edits = []] = await store.compareBlobs([[from.blob, to.blob]]);
  const lineAfter = renumbering(edits);
  return spans.map(([start, end]) => [lineAfter(start), lineAfter(end)]);
}

function overlapping(path: string, { description }: JournalEntry): VetdiffError {
  const message = `The same lines of ${path} have been edited since, so nothing was undone.`;
  return new VetdiffError("FILE_CHANGED", message, {
    hint: `Take that edit back, or edit the file by hand. The step was: ${description}.`,
  });
}
