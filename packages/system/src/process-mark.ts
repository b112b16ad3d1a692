import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { systemCode } from "@vetdiff/core";
import { attempt, hashOf } from "@vetdiff/utils";

/** Names a process well enough to tell later whether it still runs. */
export interface ProcessMark {
  pid: number;
  /** The set of processes among which the id means something. */
  space: string;
  /** When it started, where the system tells, since ids are used again. */
  started?: string;
}

export function markOf(pid: number): ProcessMark {
  return { pid, space: processSpace(), started: statusOf(pid)?.started };
}

/** Undefined for a process of another machine or container, which cannot be looked up. */
export function isRunning({ pid, space, started }: ProcessMark): boolean | undefined {
  if (space !== processSpace()) return undefined;
  const status = statusOf(pid);
  // A killed process stays as a zombie where nothing collects orphans, as in many containers.
  if (status) return status.state !== "Z" && (started ?? status.started) === status.started;
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === "EPERM";
  }
}

function processSpace(): string {
  return hashOf(hostname(), fromProc(() => readlinkSync("/proc/self/ns/pid")) ?? "").slice(0, 8);
}

function statusOf(pid: number): { state?: string; started?: string } | undefined {
  const text = fromProc(() => readFileSync(`/proc/${pid}/stat`, "latin1"));
  const fields = text?.slice(text.lastIndexOf(")") + 2).split(" ");
  return fields && { state: fields[0], started: fields[19] };
}

function fromProc(read: () => string): string | undefined {
  return process.platform === "linux" ? (attempt(read) ?? undefined) : undefined;
}
