import { throwIfAborted } from "@vetdiff/core";
import { withLock } from "@vetdiff/system";
import { recover } from "./journal/run-step.js";
import type { TurnContext, TurnPorts } from "./ports.js";
import { readState } from "./store/state.js";

/** Runs `work` under the working tree's lock, after recovering any step that a killed process left half done. */
export function withTurnLock<T>(ports: TurnPorts, work: (context: TurnContext) => Promise<T>): Promise<T> {
  return withLock(ports.store.dir, ports.signal, async () => work(await loadContext(ports)));
}

/** The caller holds the lock. */
export async function loadContext(ports: TurnPorts): Promise<TurnContext> {
  throwIfAborted(ports.signal);
  const context: TurnContext = { ...ports, state: await readState(ports.store), notices: [] };
  if (context.state?.unfinished) await recover(context, context.state);
  return context;
}
