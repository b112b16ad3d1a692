import { type SnapshotStore, throwIfAborted } from "@vetdiff/core";
import { recover } from "./journal/run-step.js";
import { withLock } from "./store/lock.js";
import { readState, type State } from "./store/state.js";

/** What every operation on a turn needs. */
export interface TurnPorts {
  store: SnapshotStore;
  /** Replaces the secrets in a file's text and keeps its line count. */
  redact(text: string, path: string): Promise<string>;
  /** The current folder, from the root: `""` or `"sub/dir/"`. It stays when a reject empties it. */
  currentFolder?: string;
  signal?: AbortSignal;
  /** Told how far a long reading of the working tree has come. */
  onProgress?(done: number, total: number): void;
}

/** One operation's hold on the working tree's records. */
export interface Session extends TurnPorts {
  /** Null until something has been recorded. */
  state: State | null;
  notices: string[];
}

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
