import { type FileDiff, parseDiff } from "@vetdiff/core";
import type { Budget } from "./budget.js";
import type { ObjectStore } from "./objects.js";
import { git } from "./runner.js";

export interface BlobPair {
  file: FileDiff;
  old: string;
  new: string;
}

/** Hunks as git printed them, by `<old blob>..<new blob>`. */
export type Bodies = ReadonlyMap<string, Buffer>;

export const PATCH = ["-p", "--no-ext-diff", "--no-textconv", "--diff-algorithm=myers", "--indent-heuristic"];

/** Gives each pair's file its hunks: from `bodies`, and for all that are not there in one run of git. */
export async function diffBlobs(
  store: ObjectStore,
  pairs: readonly BlobPair[],
  budget: Budget,
  bodies?: Bodies,
): Promise<void> {
  const bodyOf = (pair: BlobPair) => bodies?.get(`${pair.old}..${pair.new}`);
  const known = pairs.filter(bodyOf);
  const others = pairs.filter((pair) => !bodyOf(pair));
  const fill = (some: readonly BlobPair[], patch: Buffer) => {
    budget.spend(patch);
    for (const { path, hunks } of parseDiff(patch)) {
      const pair = some[Number(path)];
      if (pair) pair.file.hunks = hunks;
    }
  };
  const header = (index: number) => Buffer.from(`--- a/${index}\n+++ b/${index}\n`);
  if (known.length)
    fill(known, Buffer.concat(known.flatMap((pair, at) => [header(at), bodyOf(pair) ?? []].flat())));
  if (others.length) fill(others, await numberedPatch(store, others, 3, budget.left));
}

/** Reads a patch made with `--full-index`. A file that git took for binary has no entry. */
export function bodiesIn(patch: Buffer): Bodies {
  const bodies = new Map<string, Buffer>();
  for (let at = 0; at < patch.length; ) {
    const end = patch.indexOf("\ndiff --git ", at) + 1 || patch.length;
    const file = patch.subarray(at, end);
    const start = file.indexOf("\n@@ -") + 1;
    const ids = /\nindex (\w+\.\.\w+)/.exec(file.toString("latin1", 0, start))?.[1];
    if (ids) bodies.set(ids, file.subarray(start));
    at = end;
  }
  return bodies;
}

/**
 * One patch in which each pair is a file named by its place in the list, so no path has to survive a
 * command line and no attribute of a path applies.
 */
export function numberedPatch(
  store: ObjectStore,
  pairs: readonly { old: string; new: string }[],
  contextLines: number,
  limit?: number,
): Promise<Buffer> {
  const treeOf = (side: "old" | "new") => {
    // Equal widths keep the names in the order that a tree needs.
    const entries = pairs.flatMap((pair, index) => [
      Buffer.from(`100644 ${String(index).padStart(8, "0")}\0`),
      Buffer.from(pair[side], "hex"),
    ]);
    return store.writeObject("tree", Buffer.concat(entries));
  };
  const flags = [...PATCH, "--text", "--no-renames", `-U${contextLines}`];
  return git(store.context, ["diff-tree", ...flags, treeOf("old"), treeOf("new"), "--"], { limit });
}
