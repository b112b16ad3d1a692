import type { PathDifference, SnapshotStore } from "@vetdiff/core";
import { withPermissions } from "../disk/permissions.js";
import { WHOLE_FILE } from "../pending/mixed.js";
import { type FileNotes, type State, withEntries } from "../store/state.js";
import { sameVersion, withVersions } from "../versions.js";
import { type JournalEntry, withEntry } from "./entry.js";
import { mergeChange } from "./merge.js";

export type Walk = "do" | "undo" | "redo";

/** An entry's `[before, after]` as `[from, to]`: reversed for an undo. */
export function ends<T>([before, after]: readonly [T, T], walk: Walk): [from: T, to: T] {
  return walk === "undo" ? [after, before] : [before, after];
}

/** The state once an entry has been walked, but for the paths in `left`, whose files were not written. */
export async function afterWalk(
  store: SnapshotStore,
  state: State,
  entry: JournalEntry,
  walk: Walk,
  writes: readonly PathDifference[],
  left: ReadonlySet<string> = new Set(),
): Promise<State> {
  const done = writes.filter(({ path }) => !left.has(path));
  const [from, to] = ends(entry.baseline, walk);
  const isPlain = state.baseline === from && left.size === 0;
  const moves = isPlain && !entry.personal ? [] : await store.compareTrees(from, to);
  const moved = moves.filter(({ path }) => !left.has(path));
  const baseline = isPlain ? to : await withVersions(store, state.baseline, moved, "new");

  // `seen` takes in these writes, or the next command would mistake them for the person's edits.
  const known: PathDifference[] = [];
  for (const write of done) {
    const seen = await store.version(state.seen, write.path);
    if (!entry.rebased && !sameVersion(seen, write.old)) continue;
    const written = await mergeChange(store, [write.old, write.new], seen);
    if (written !== "overlap") known.push({ ...write, new: written });
  }
  const notes = notesAfter(state, entry, walk, moves).filter(([path]) => !left.has(path));
  const next: State = {
    ...state,
    baseline,
    seen: await withVersions(store, state.seen, known, "new"),
    notes: withEntries(state.notes, notes),
    ignored: walk === "undo" ? [...new Set([...state.ignored, ...entry.ignored])] : state.ignored,
    onlyCopies:
      walk === "undo"
        ? [...new Set([...(state.onlyCopies ?? []), ...(entry.onlyCopies ?? [])])]
        : state.onlyCopies?.filter((path) => !entry.onlyCopies?.includes(path)),
    permissions:
      walk === "undo" && writes.length === 0
        ? withPermissions(state.permissions, entry.permissions)
        : state.permissions,
    moved: state.moved ?? (walk === "undo" ? (entry.moved ?? null) : null),
    since: walk === "undo" && from !== to ? Math.min(state.since, entry.since ?? Infinity) : state.since,
    unfinished: null,
  };

  // A step that is half walked counts as done: its old bytes then stay in the journal, for undo.
  const place = state.journal.findIndex(({ number }) => number === entry.number);
  if (walk === "undo") return { ...next, cursor: left.size === 0 ? place : place + 1 };
  if (left.size === 0) return { ...next, cursor: place + 1 };
  if (done.length === 0)
    return { ...next, cursor: place, journal: walk === "do" ? state.journal.slice(0, place) : state.journal };
  if (walk === "redo") return { ...next, cursor: place + 1 };
  return withEntry(store, next, {
    ...entry,
    description: `${entry.description} (interrupted)`,
    baseline: [entry.baseline[0], baseline],
    disk: [entry.disk[0], await withVersions(store, entry.disk[0], done, "new")],
    notes: entry.notes.filter(([path]) => !left.has(path)),
    rejections: entry.rejections?.filter(({ path }) => !left.has(path)),
  });
}

function notesAfter(
  state: State,
  entry: JournalEntry,
  walk: Walk,
  moves: readonly PathDifference[],
): [string, FileNotes | null][] {
  const current = new Map(state.notes);
  const spans = (notes: FileNotes | null | undefined) => JSON.stringify(notes?.mixed ?? []);
  const allMixed: FileNotes = { mixed: [WHOLE_FILE] };
  const personal = entry.personal ? moves.map(({ path }) => path) : [];
  const notes = new Map<string, FileNotes | null>(personal.map((path) => [path, null]));
  for (const [path, ...pair] of entry.notes) {
    const [from, to] = ends<FileNotes | null>(pair, walk);
    // Marks that were made since cannot be renumbered, so when in doubt the whole file is mixed.
    const markedSince =
      !notes.has(path) && current.get(path)?.mixed.length && spans(current.get(path)) !== spans(from);
    notes.set(path, markedSince ? allMixed : to);
  }
  if (walk === "undo") for (const path of personal) notes.set(path, allMixed);
  return [...notes];
}
