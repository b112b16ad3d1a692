import type { Capture, Head, SnapshotStore } from "@vetdiff/core";
import type { TurnContext } from "../ports.js";
import { isSnapshotUnfinished, newState, type State } from "../store/state.js";
import { withVersions } from "../versions.js";
import { createGuard } from "./guard.js";
import { type SplitFile, splitFiles } from "./hunks.js";
import { findOnlyCopies } from "./only-copies.js";
import { absorbOwnEdits, withBaselines } from "./settle.js";

/** The working tree now, against the baseline. Making one records nothing. */
export interface View {
  /** As it is stored. */
  stored: State;
  /** With what the person did after an agent's stop hook already in the baseline. */
  state: State;
  capture: Capture;
  head: Head;
  moved: string | null;
  snapshotFailed: boolean;
  files: PendingFile[];
}

export interface PendingFile extends SplitFile {
  /** Why it must not be rejected. */
  guard: string | null;
  isOnlyCopy: boolean;
}

export async function readView(context: TurnContext): Promise<View> {
  const { store, onProgress } = context;
  const [capture, head] = await Promise.all([
    store.capture({ keep: context.state?.baseline, onProgress }),
    store.head(),
  ]);
  const stored = await withBaseline(context, capture, head);
  const { turn } = stored;
  const state = turn?.agent && turn.ended ? await absorbOwnEdits(store, stored, capture.tree, head) : stored;
  const [differences, moved] = await Promise.all([
    store.compareTrees(state.baseline, capture.tree),
    headMoved(store, state, head),
  ]);
  const onlyCopies = await findOnlyCopies(store, state, differences);
  const guardOf = createGuard(state, differences, onlyCopies);
  const files = await splitFiles(store, differences, new Map(state.notes));
  return {
    stored,
    state,
    capture,
    head,
    moved,
    snapshotFailed: isSnapshotUnfinished(store),
    files: files.map((file) => ({ ...file, guard: guardOf(file), isOnlyCopy: onlyCopies.has(file.path) })),
  };
}

/** The stored state, updated for these files only to the versions and hunks that the view shows. */
export async function asShown(
  store: SnapshotStore,
  { stored }: View,
  files: readonly SplitFile[],
): Promise<State> {
  const seen = await withVersions(store, stored.seen, files, "new");
  return { ...(await withBaselines(store, stored, files)), seen };
}

/** Files that came or went only because a sparse checkout's cone changed are nobody's edit. */
export async function followSparseCheckout(store: SnapshotStore, state: State, disk: string): Promise<State> {
  const baseline = await store.followSparseCheckout(state.baseline, disk);
  const seen = state.seen === state.baseline ? baseline : await store.followSparseCheckout(state.seen, disk);
  return { ...state, baseline, seen };
}

export async function headMoved(store: SnapshotStore, state: State, head: Head): Promise<string | null> {
  if (!state.turn) return null;
  const still = head.commit === state.head.commit && head.branch === state.head.branch;
  return state.moved ?? (still ? null : store.movedSince(state.head));
}

/** With no snapshot the baseline is HEAD's, and holds accepted hunks until HEAD moves. */
async function withBaseline({ store, state }: TurnContext, capture: Capture, head: Head): Promise<State> {
  if (state?.turn) return followSparseCheckout(store, state, capture.tree);
  if (state && state.head.commit === head.commit) return state;
  const baseline = await store.treeOfHead(capture);
  return { ...(state ?? newState(baseline, head)), baseline, seen: baseline, head, notes: [] };
}

export function noticesOf({ state, moved, snapshotFailed }: View): string[] {
  return [
    !state.turn && "There is no snapshot, so the files are compared with HEAD, and your own edits show too.",
    snapshotFailed &&
      "The last snapshot failed, so some of these hunks may be your own. A reject needs --force.",
    moved &&
      `HEAD has moved ${moved}, so some of these hunks may not be the agent's. A reject needs --force.`,
  ].filter((notice) => typeof notice === "string");
}
