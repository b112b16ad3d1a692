import { realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { attempt } from "@vetdiff/utils";

/**
 * Rewrites an absolute path to start with git's name for the root. The given one may go through a symlink, as `/tmp`
 * does on macOS, or differ in case. Links below the root are kept, since git tracks them as files.
 */
export function underRoot(root: string | null, path: string): string {
  if (root === null || !isAbsolute(path)) return path;
  let spelled = path;
  const real = realOf(root);
  for (let folder = resolve(path); real && folder !== dirname(folder); folder = dirname(folder))
    if (realOf(folder) === real) spelled = join(root, relative(folder, path));
  return spelled;
}

function realOf(path: string): string | null {
  return attempt(() => realpathSync.native(path));
}
