import { randomUUID } from "node:crypto";
import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { isRunning, markOf, type ProcessMark } from "../process-mark.js";
import { ageOf, namesIn, type QueueFolder, readRecord } from "./folder.js";

const STATE = "state.json";
// For a holder that hangs, or that runs in another container and cannot be looked up.
const SILENCE_MS = 60_000;

interface State {
  holder: ProcessMark & { token: string };
  /** How often the handler has failed, and with how many requests. */
  failures: number;
  size: number;
  /** How many holders in a row never gave the lane back. */
  deaths: number;
  dueAt: number;
}

export interface Claim {
  dir: string;
  token: string;
  files: string[];
  failures: number;
  deaths: number;
}

/** The names of a lane's requests, the oldest first. */
export function requestsIn(dir: string): string[] {
  return namesIn(dir)
    .filter((name) => /^\d{16}\.json$/.test(name))
    .sort();
}

export function laneDirs(folder: QueueFolder): string[] {
  return namesIn(folder.path("lanes")).map((name) => folder.path("lanes", name));
}

export function isHeld(dir: string, { holder } = stateOf(dir)): boolean {
  return holder !== undefined && isRunning(holder) !== false && ageOf(join(dir, STATE)) < SILENCE_MS;
}

/** The lanes that may be taken, the longest waiting first. It needs no lock, since `claim` looks again. */
export function dueLanes(folder: QueueFolder): string[] {
  return laneDirs(folder)
    .filter((dir) => isDue(dir, stateOf(dir)))
    .map((dir) => ({ dir, first: requestsIn(dir)[0] ?? "" }))
    .sort((a, b) => (a.first < b.first ? -1 : 1))
    .map(({ dir }) => dir);
}

export function claim(folder: QueueFolder, dir: string): Promise<Claim | null> {
  return folder.change(() => {
    const state = stateOf(dir);
    if (!isDue(dir, state)) return null;
    const files = requestsIn(dir);
    if (files.length === 0) {
      rmSync(dir, { recursive: true, force: true });
      return null;
    }
    // A new request gets all of its tries.
    const failures = state.size === files.length ? (state.failures ?? 0) : 0;
    const deaths = state.holder ? (state.deaths ?? 0) + 1 : 0;
    const holder = { ...markOf(process.pid), token: randomUUID() };
    folder.write(join(dir, STATE), { holder, failures, deaths, size: files.length });
    return { dir, token: holder.token, files, failures, deaths };
  });
}

/** False when the lane is no longer this claim's. */
export function renew({ dir, token }: Claim): boolean {
  if (stateOf(dir).holder?.token !== token) return false;
  utimesSync(join(dir, STATE), new Date(), new Date());
  return true;
}

/** Gives the lane back. The claim's requests are removed, unless they are to be tried `again`. */
export function release(
  folder: QueueFolder,
  { dir, token, files }: Claim,
  again?: { failures: number; delayMs: number },
): Promise<void> {
  return folder.change(() => {
    if (stateOf(dir).holder?.token !== token) return;
    if (again) {
      const dueAt = Date.now() + again.delayMs;
      return folder.write(join(dir, STATE), { failures: again.failures, size: files.length, dueAt });
    }
    for (const name of [...files, STATE]) rmSync(join(dir, name), { force: true });
    if (requestsIn(dir).length === 0) rmSync(dir, { recursive: true, force: true });
  });
}

function isDue(dir: string, state: Partial<State>): boolean {
  return (state.dueAt ?? 0) <= Date.now() && !isHeld(dir, state);
}

function stateOf(dir: string): Partial<State> {
  return readRecord<State>(join(dir, STATE)) ?? {};
}
