import { type Capture, type FileVersion, type SnapshotStore, UNRECORDED } from "@vetdiff/core";
import { plural } from "@vetdiff/utils";
import { entryBetween, prune, withEntry } from "./journal/entry.js";
import { afterWalk } from "./journal/transfer.js";
import { withTurnLock } from "./lock.js";
import { ignoredEntriesOf } from "./pending/guard.js";
import { asShown, readView, type View } from "./pending/view.js";
import type { TurnContext, TurnPorts } from "./ports.js";
import { withEntries, writeState } from "./store/state.js";
import { PLAIN, withVersions } from "./versions.js";

/** The working tree, as an action that is under way may watch it. */
export interface Outside {
  /** The paths that differ from before the action, and a name for the tree as it is now. */
  changes(): Promise<{ tree: string; paths: string[] }>;
}

interface OutsideAction<T> {
  /** After an `accept`, the decided files are in the baseline as they are on disk. */
  action: "accept" | "reject";
  /** Names it in the journal, before its files. */
  description: string;
  /** Files that it may write. These are recorded even if they are ignored. */
  files?: readonly string[];
  /** Has another program act, and resolves once that has finished writing. */
  run(disk: Outside): Promise<T>;
  /** The files that it did decide, asked once it has ended. Other writes are recorded too, and stay pending. */
  decided(): readonly string[];
}

/** Makes what another program does to the files one step of the journal, even if `run` then throws. */
export function recordOutsideAction<T>(
  ports: TurnPorts,
  action: OutsideAction<T>,
): Promise<{ result: T; changed: string[]; recorded: boolean; notices: string[] }> {
  return withTurnLock(ports, async (context) => {
    const { store } = context;
    const view = await readView(context);
    const keep = await withPaths(store, view.capture.tree, action.files ?? []);
    const capture = () => store.capture({ keep });
    const first = keep === view.capture.tree ? view.capture : await capture();
    const changes = async () => {
      const { tree } = await capture();
      return { tree, paths: (await store.compareTrees(first.tree, tree)).map(({ path }) => path) };
    };
    const finish = async () => record(context, view, [first, await capture()], action);
    const result = await action.run({ changes }).catch(async (error: unknown) => {
      await finish();
      throw error;
    });
    return { result, ...(await finish()), notices: context.notices };
  });
}

/** The tree with an empty file at each of the paths that it lacks, so that a capture keeps them. */
async function withPaths(store: SnapshotStore, tree: string, paths: readonly string[]): Promise<string> {
  const empty = { mode: PLAIN, blob: await store.writeBlob(new Uint8Array()) };
  const lacking: [string, FileVersion][] = [];
  for (const path of paths) if (!(await store.version(tree, path))) lacking.push([path, empty]);
  return store.editTree(tree, lacking);
}

async function record(
  context: TurnContext,
  view: View,
  [before, { tree, kept }]: [Capture, Capture],
  { action, description, decided, files = [] }: OutsideAction<unknown>,
) {
  const { store } = context;
  const { tree: first, permissions } = before;
  const wasIgnored = (path: string) => ignoredEntriesOf(new Set(before.ignored), path).length > 0;
  const all = await store.compareTrees(first, tree);
  const writes = all.filter((write) => {
    // A file that a restored .gitignore no longer hides was not written, and undo must not remove it.
    if (!write.old && wasIgnored(write.path) && !files.includes(write.path)) return false;
    if (![write.old, write.new].some((version) => version?.mode === UNRECORDED)) return true;
    context.notices.push(`${write.path} is too large or unreadable, so undo cannot restore it.`);
    return false;
  });
  const changed = writes.map(({ path }) => path);
  const last = await withVersions(store, first, writes, "new");

  // A file with no pending hunks is the person's, and stays so whatever they have the other program do to it.
  const moves: [string, FileVersion | null][] = [];
  const shown = [];
  for (const path of new Set(view.state.turn ? decided() : [])) {
    const pending = view.files.find((file) => file.path === path);
    if (!pending && !changed.includes(path)) continue;
    const version = await store.version(view.capture.tree, path);
    // An ignored file is in the journal alone. It does not join the baseline.
    if (!pending && !version && (before.kept.includes(path) || kept.includes(path))) continue;
    shown.push(pending ?? { path, old: version, new: version, hunks: [] });
    if (!pending || action === "accept") moves.push([path, await store.version(last, path)]);
  }
  const paths = [...new Set([...changed, ...moves.map(([path]) => path)])];
  if (paths.length === 0) return { changed, recorded: false };

  const seen = await asShown(store, view, shown);
  const turn = seen.turn && {
    ...seen.turn,
    decided: [...new Set([...seen.turn.decided, ...shown.map(({ path }) => path)])],
  };
  const state = { ...seen, turn };
  const cleared = moves.map(([path]) => [path, null] as const);
  const baseline = await store.editTree(state.baseline, moves);
  const after = { ...state, baseline, notes: withEntries(state.notes, cleared) };
  const entry = entryBetween(state, after, {
    action,
    description: `${description} in ${paths.length === 1 ? paths[0] : plural(paths.length, "file")}`,
    disk: [first, last],
    permissions: permissions.filter(([path]) => changed.includes(path)),
  });
  // The files are written already, so only the records are brought up to date.
  context.state = await afterWalk(store, await withEntry(store, state, entry), entry, "do", writes);
  await writeState(store, context.state);
  await prune(store, context.state);
  return { changed, recorded: true };
}
