import { throwIfAborted } from "@vetdiff/core";
import { withLock } from "@vetdiff/system";
import { recover } from "./journal/run-step.js";
import type { Session, TurnPorts } from "./ports.js";
import { readState } from "./store/state.js";

/** Runs `work` alone among vetdiff's processes, after settling whatever a killed one left half done. */
export function inSession<T>(ports: TurnPorts, work: (session: Session) => Promise<T>): Promise<T> {
  return withLock(ports.store.dir, ports.signal, async () => work(await openSession(ports)));
}

/** The caller holds the lock. */
export async function openSession(ports: TurnPorts): Promise<Session> {
  throwIfAborted(ports.signal);
  const session: Session = { ...ports, state: await readState(ports.store), notices: [] };
  if (session.state?.unfinished) await recover(session, session.state);
  return session;
}
