import { existsSync, realpathSync } from "node:fs";
import { dirname, join, sep } from "node:path";

/** A folder as git names it, without symlinks. If the agent has removed it, the nearest one above it. */
export function realFolder(folder: string): string {
  if (existsSync(folder)) return realpathSync(folder);
  return dirname(folder) === folder ? folder : realFolder(dirname(folder));
}

/** Whether a path is a folder, or lies in it. Both are absolute. */
export function isInside(folder: string, path: string): boolean {
  return join(path, sep).startsWith(join(folder, sep));
}
