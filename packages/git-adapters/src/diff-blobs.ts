import { type FileDiff, parseDiff } from "@vetdiff/core";
import type { Budget } from "./options.js";
import { git } from "./runner.js";
import type { Workspace } from "./workspace.js";

export interface BlobPair {
  file: FileDiff;
  old: string;
  new: string;
}

const DIFF = [
  "diff-tree",
  "-p",
  "-U3",
  "--text",
  "--no-renames",
  "--no-ext-diff",
  "--no-textconv",
  "--diff-algorithm=myers",
  "--indent-heuristic",
];

/**
 * Gives each pair's file its hunks, in one run of git. The blobs go into two trees under numbers, so no
 * path has to survive a command line and no attribute of a path applies.
 */
export async function diffBlobs(
  workspace: Workspace,
  pairs: readonly BlobPair[],
  budget: Budget,
): Promise<void> {
  if (!pairs.length) return;
  const treeOf = (side: "old" | "new") => {
    // Equal widths keep the names in the order that a tree needs.
    const entries = pairs.flatMap((pair, index) => [
      Buffer.from(`100644 ${String(index).padStart(8, "0")}\0`),
      Buffer.from(pair[side], "hex"),
    ]);
    return workspace.writeObject("tree", Buffer.concat(entries));
  };
  const patch = await git(workspace.context, [...DIFF, treeOf("old"), treeOf("new"), "--"], {
    limit: budget.left,
  });
  budget.spend(patch.length);
  for (const { path, hunks } of parseDiff(patch)) {
    const pair = pairs[Number(path)];
    if (pair) pair.file.hunks = hunks;
  }
}
