import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";

// Both from the project's root.
export const PROJECT_DIR = ".ai-review";
export const JOBS_DIR = `${PROJECT_DIR}/jobs`;

/** A folder as git names it, without symlinks. If the agent has removed it, the nearest one above it. */
export function realFolder(folder: string): string {
  if (existsSync(folder)) return realpathSync(folder);
  return dirname(folder) === folder ? folder : realFolder(dirname(folder));
}

/** Whether `path` is `folder` or lies in it. Both are absolute. */
export function isInside(folder: string, path: string): boolean {
  const rest = relative(folder, path);
  return rest.split(sep)[0] !== ".." && !isAbsolute(rest);
}
