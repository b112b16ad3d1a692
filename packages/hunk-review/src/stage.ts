import { withTurnLock } from "./lock.js";
import { readView, type View } from "./pending/view.js";
import type { TurnContext, TurnPorts } from "./ports.js";
import { type State, writeState } from "./store/state.js";

/**
 * Stages the turn's paths that have a decision and no pending hunk. `paths`, from the root, count as
 * decided too: with no snapshot there is no turn to remember them.
 */
export function stageDecided(
  ports: TurnPorts,
  options: { paths?: readonly string[] } = {},
): Promise<{ staged: string[]; notices: string[] }> {
  return withTurnLock(ports, async (context) => {
    const view = await readView(context);
    const pending = new Set(view.files.map(({ path }) => path));
    const decided = new Set([...(view.state.turn?.decided ?? []), ...(options.paths ?? [])]);
    const paths = [...decided].filter((path) => !pending.has(path));
    return { staged: await stagePaths(context, view, view.state, paths), notices: context.notices };
  });
}

/** Returns the paths whose entry in the index changed, and gives a notice for each that was left alone. */
export async function stagePaths(
  { store, notices }: TurnContext,
  { capture, head }: View,
  state: State,
  paths: readonly string[],
): Promise<string[]> {
  // No snapshot has noted the index, and what is staged now must not pass for the person's staging later.
  if (!state.turn && paths.length > 0 && state.indexNotedAt !== head.commit) {
    await store.rememberIndex();
    await writeState(store, { ...state, indexNotedAt: head.commit });
  }
  const before = state.turn?.baseline ?? (await store.treeOfHead(capture));
  const { staged, left } = await store.stage(paths, before);
  for (const { path, reason } of left) notices.push(`${path} was not staged: ${reason}.`);
  return staged;
}
