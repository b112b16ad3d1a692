import { type FileDiff, parseDiff } from "@vetdiff/core";
import type { Budget } from "./budget.js";
import type { ObjectStore } from "./objects.js";
import { git } from "./runner.js";

export interface BlobPair {
  file: FileDiff;
  old: string;
  new: string;
}

export const PATCH = ["-p", "--no-ext-diff", "--no-textconv", "--diff-algorithm=myers", "--indent-heuristic"];

/** Gives each pair's file its hunks, from one run of git. */
export async function diffBlobs(
  store: ObjectStore,
  pairs: readonly BlobPair[],
  budget: Budget,
): Promise<void> {
  if (pairs.length === 0) return;
  const patch = await numberedPatch(store, pairs, 3, budget.left);
  budget.spend(patch);
  for (const { path, hunks } of parseDiff(patch)) {
    const pair = pairs[Number(path)];
    if (pair) pair.file.hunks = hunks;
  }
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
