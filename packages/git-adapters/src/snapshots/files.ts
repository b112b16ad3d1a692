import { closeSync, fsyncSync, openSync, readdirSync, readFileSync } from "node:fs";
import { systemCode } from "@vetdiff/core";

/** Whether the error says that nothing is at a path. */
export function isAbsent(error: unknown): boolean {
  return ["ENOENT", "ENOTDIR"].includes(systemCode(error) ?? "");
}

export function isDenied(error: unknown): boolean {
  return ["EACCES", "EPERM"].includes(systemCode(error) ?? "");
}

export function readIfThere(path: string): Buffer | null {
  return unlessAbsent(() => readFileSync(path));
}

export function namesIn(folder: string): string[] {
  return unlessAbsent(() => readdirSync(folder)) ?? [];
}

function unlessAbsent<T>(task: () => T): T | null {
  try {
    return task();
  } catch (error) {
    if (isAbsent(error)) return null;
    throw error;
  }
}

/** Puts a folder's list of names on the disk. Windows has no way to. */
export function syncFolder(folder: string): void {
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** The folders that hold a path, outermost first and without the root. */
export function parentsOf(path: string): string[] {
  const parents: string[] = [];
  for (let at = path.indexOf("/"); at >= 0; at = path.indexOf("/", at + 1)) parents.push(path.slice(0, at));
  return parents;
}
