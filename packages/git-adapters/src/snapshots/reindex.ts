import { copyFileSync, renameSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { isVetdiffError } from "@vetdiff/core";
import { type GitContext, git, gitError, inputOf, startGit, stopGit, textOf } from "../runner.js";
import { type Base, indexPath } from "./base.js";
import { Disk, isSame, type Sighting } from "./disk.js";
import { linkObjects } from "./link-objects.js";
import type { Site } from "./site.js";

export type Progress = (done: number, total: number) => void;

/** Some file systems keep times to two seconds. */
const SETTLE_MS = 2000;
const MANY_FILES = 256;
const SETTLED_FILES = 64;
const SETTLED_BYTES = 2 * 1024 ** 2;
const BATCH = 1000;
const ADD = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];

/** Those of the files that git can read and its index will take. */
export function indexable(disk: Disk, files: Map<string, Sighting>): Map<string, Sighting> {
  const found = new Map<string, Sighting>();
  for (const [path, seen] of files) {
    const refused = seen.kind === "symlink" ? /(?:^|\/)\.git(?:modules)?(?:\/|$)/i : /(?:^|\/)\.git(?:\/|$)/i;
    if (!refused.test(path) && disk.canRecord(path, seen)) found.set(path, seen);
  }
  return found;
}

/** Whether a new index costs less than reading these files at every capture. */
export function isWorthIndexing(files: Map<string, Sighting>, removals: number): boolean {
  if (files.size + removals > MANY_FILES) return true;
  const settled = [...files.values()].filter((seen) => seen.ctime < Date.now() - SETTLE_MS);
  return settled.length > SETTLED_FILES || sizeOf(settled) > SETTLED_BYTES;
}

/**
 * A new index: the base's, without `stale` and with `files`. `moved` are those that changed while git was
 * at work. Null when git gave up, as it does when a file goes from under it.
 */
export async function reindex(
  site: Site,
  base: Base,
  { stale, files, onProgress }: { stale: string[]; files: Map<string, Sighting>; onProgress?: Progress },
): Promise<(Pick<Base, "index" | "tree" | "unsure"> & { moved: string[] }) | null> {
  const { shadow } = site;
  const draft = shadow.draft();
  const context = { ...shadow.context, env: { ...shadow.context.env, GIT_INDEX_FILE: draft } };
  const settledBy = Date.now() - SETTLE_MS;
  try {
    if (base.index) {
      copyFileSync(indexPath(shadow, base.index), draft);
      shadow.noteGrowth(files.size, sizeOf([...files.values()]));
      // Git would pass over a file whose entry still seems right.
      await git(context, ["update-index", "--force-remove", "-z", "--stdin"], { input: inputOf(stale) });
    } else if (files.size > MANY_FILES) linkObjects(site);
    await add(context, [...files.keys()].sort(), onProgress);
    const disk = new Disk(site.root);
    const tree = await git(context, ["write-tree", "--missing-ok"]);
    const moved = [...files].filter(([path, seen]) => !isSame(seen, disk.look(path))).map(([path]) => path);
    const fresh = [...files].filter(([, seen]) => seen.ctime >= settledBy).map(([path]) => path);
    renameSync(draft, indexPath(shadow, basename(draft)));
    return { index: basename(draft), tree: textOf(tree), unsure: [...new Set([...fresh, ...moved])], moved };
  } catch (error) {
    if (isVetdiffError(error, "GIT_FAILED") || isVetdiffError(error, "PERMISSION_DENIED")) return null;
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Git takes the paths only as fast as it reads the files, which is what tells the progress. */
async function add(context: GitContext, paths: string[], onProgress?: Progress): Promise<void> {
  const { child, ended } = startGit(context, ADD);
  child.stdout.resume();
  const feed = async () => {
    for (let at = 0; at < paths.length && child.stdin.writable; at += BATCH) {
      onProgress?.(at, paths.length);
      await new Promise((resolve) => child.stdin.write(inputOf(paths.slice(at, at + BATCH)), resolve));
    }
    child.stdin.end();
  };
  const [result] = await Promise.all([ended, feed()]).catch((error) => {
    stopGit(child);
    throw error;
  });
  // Git only warns of a name that it refuses, and the file would then be missing from the tree.
  if (result.code !== 0 || result.stderr.includes("Ignoring path")) throw gitError(ADD, result);
}

function sizeOf(files: readonly Sighting[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}
