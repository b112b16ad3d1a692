import { copyFileSync, renameSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { isVetdiffError } from "@vetdiff/core";
import { type GitContext, git, gitError, inputOf, outputText, startGit, stopGit } from "../runner.js";
import { type Base, indexPath } from "./base.js";
import { Disk, isUnchanged, type PathStat } from "./disk.js";
import { linkObjects } from "./link-objects.js";
import type { Repos } from "./repos.js";

export type Progress = (done: number, total: number) => void;

/** Some file systems keep times to two seconds. */
const SETTLE_MS = 2000;
const MANY_FILES = 256;
const SETTLED_FILES = 64;
const SETTLED_BYTES = 2 * 1024 ** 2;
const BATCH = 1000;
const ADD = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];

/** Those of the files that git can read and its index will take. */
export function indexable(disk: Disk, files: Map<string, PathStat>): Map<string, PathStat> {
  const found = new Map<string, PathStat>();
  for (const [path, seen] of files) {
    const refused = seen.kind === "symlink" ? /(?:^|\/)\.git(?:modules)?(?:\/|$)/i : /(?:^|\/)\.git(?:\/|$)/i;
    if (!refused.test(path) && disk.canRecord(path, seen)) found.set(path, seen);
  }
  return found;
}

/** Whether a new index costs less than reading these files at every capture. */
export function isWorthIndexing(files: Map<string, PathStat>, removals: number): boolean {
  if (files.size + removals > MANY_FILES) return true;
  const settled = [...files.values()].filter((seen) => seen.ctime < Date.now() - SETTLE_MS);
  return settled.length > SETTLED_FILES || sizeOf(settled) > SETTLED_BYTES;
}

/**
 * Writes a new index: the base's, without `stale` and with `files`. `moved` are the files that changed meanwhile.
 * Null when git fails, as it does when a file is deleted while it is being added.
 */
export async function reindex(
  repos: Repos,
  base: Base,
  { stale, files, onProgress }: { stale: string[]; files: Map<string, PathStat>; onProgress?: Progress },
): Promise<(Pick<Base, "index" | "tree" | "unsure"> & { moved: string[] }) | null> {
  const { shadow } = repos;
  const draft = shadow.draft();
  const context = { ...shadow.context, env: { ...shadow.context.env, GIT_INDEX_FILE: draft } };
  const settledBy = Date.now() - SETTLE_MS;
  try {
    if (base.index) {
      copyFileSync(indexPath(shadow, base.index), draft);
      shadow.noteGrowth(files.size, sizeOf([...files.values()]));
      // Otherwise git would skip a file whose size and time still match its entry.
      await git(context, ["update-index", "--force-remove", "-z", "--stdin"], { input: inputOf(stale) });
    } else if (files.size > MANY_FILES) linkObjects(repos);
    await add(context, [...files.keys()].sort(), onProgress);
    const disk = new Disk(repos.root);
    const tree = await git(context, ["write-tree", "--missing-ok"]);
    const moved = [...files]
      .filter(([path, seen]) => !isUnchanged(seen, disk.stat(path)))
      .map(([path]) => path);
    const fresh = [...files].filter(([, seen]) => seen.ctime >= settledBy).map(([path]) => path);
    renameSync(draft, indexPath(shadow, basename(draft)));
    return {
      index: basename(draft),
      tree: outputText(tree),
      unsure: [...new Set([...fresh, ...moved])],
      moved,
    };
  } catch (error) {
    if (isVetdiffError(error, "GIT_FAILED") || isVetdiffError(error, "PERMISSION_DENIED")) return null;
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Git consumes paths only as fast as it reads their files, so the writes to its stdin measure the progress. */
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

function sizeOf(files: readonly PathStat[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}
