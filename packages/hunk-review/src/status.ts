import type { TurnPorts } from "./ports.js";
import { readState } from "./store/state.js";

/**
 * The turn as it was last recorded. It takes no lock and runs no git, so it is cheap to poll, and
 * `pending` knows nothing of what was written since.
 */
export async function turnStatus(
  ports: TurnPorts,
): Promise<{ turn: { id: string; agent: string | null; ended: boolean } | null; pending: boolean }> {
  const state = await readState(ports.store);
  if (!state) return { turn: null, pending: false };
  const { turn } = state;
  return {
    turn: turn && { id: turn.id, agent: turn.agent, ended: turn.ended !== null },
    pending: state.baseline !== state.seen,
  };
}
