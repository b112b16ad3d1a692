import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { throwIfAborted, VetdiffError } from "@vetdiff/core";
import { hashOf } from "@vetdiff/utils";
import { isRunning, markOf } from "./process-mark.js";

const WAIT_MS = 120_000;
const HEARTBEAT_MS = 5_000;
// Another machine's or container's process cannot be looked up, so only its heartbeat shows that it lives.
const FOREIGN_TIMEOUT_MS = 30_000;
// Where the system does not tell when a process started, the id of a dead holder may have been given to another process.
const LOCAL_TIMEOUT_MS = 3_600_000;

interface LockOptions {
  /** Which of the folder's locks it is, where there are several. */
  name?: string;
  /** Any number of sharers may hold it together. */
  isShared?: boolean;
  /** How long to wait before failing with BUSY. */
  waitMs?: number;
}

/**
 * Each contender leaves a file and goes ahead only if it then sees no other's. A dead holder's file has a
 * name of its own, so removing it cannot remove a live one's, and nobody waits for a timeout after a kill.
 */
export async function withLock<T>(
  dir: string,
  signal: AbortSignal | undefined,
  work: () => Promise<T>,
  { name = "", isShared = false, waitMs = WAIT_MS }: LockOptions = {},
): Promise<T> {
  const folder = join(dir, "locks");
  const { space, pid, started = "" } = markOf(process.pid);
  const key = name && hashOf(name).slice(0, 16);
  const kind = isShared ? "shared" : "sole";
  const file = [space, pid, randomBytes(6).toString("hex"), started, key, kind].join("-");
  const own = join(folder, file);
  const conflicts = (other: string) => {
    const [theirKey = "", mode] = other.split("-").slice(4);
    return theirKey === key && !(isShared && mode === "shared");
  };
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const deadline = Date.now() + waitMs;
  for (let round = 1; ; round++) {
    throwIfAborted(signal);
    writeFileSync(own, "");
    const holder = readdirSync(folder).find(
      (other) => other !== file && isHeld(folder, other) && conflicts(other),
    );
    if (!holder) break;
    rmSync(own, { force: true });
    if (Date.now() >= deadline) {
      throw new VetdiffError("BUSY", `Another vetdiff, process ${holder.split("-")[1]}, is at work here.`, {
        hint: `Wait for it. If there is no such process, remove ${join(folder, holder)}.`,
      });
    }
    await sleep(Math.random() * Math.min(200, 15 * round));
  }

  const heartbeat = setInterval(() => {
    if (statSync(own, { throwIfNoEntry: false })) utimesSync(own, new Date(), new Date());
  }, HEARTBEAT_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(own, { force: true });
  }
}

function isHeld(folder: string, name: string): boolean {
  const path = join(folder, name);
  const [space = "", pid, , started] = name.split("-");
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return false;
  const age = Date.now() - stats.mtimeMs;
  const running = isRunning({ pid: Number(pid), space, started: started || undefined });
  const held = running === undefined ? age < FOREIGN_TIMEOUT_MS : running && age < LOCAL_TIMEOUT_MS;
  if (!held) rmSync(path, { force: true });
  return held;
}
