import { writeFileSync } from "node:fs";
import type { FileVersion, HistoryMark, TurnStart } from "@vetdiff/core";
import { readIndex } from "../git-index.js";
import { autoMerge } from "../merges/auto-merge.js";
import { type GitContext, git, recordsOf, tryGit } from "../runner.js";
import { checkOutTree } from "../snapshots/checkout.js";
import type { Repos } from "../snapshots/repos.js";
import type { Shadow } from "../snapshots/shadow.js";
import { type Edit, editTree } from "../snapshots/trees.js";
import { GitTree } from "../tree.js";
import type { Workspace } from "../workspace.js";
import { foreignTree } from "./foreign-tree.js";
import { contextsOf } from "./new-commits.js";
import { inEachRepository } from "./repositories.js";

/** For a submodule that the turn checked out. */
const NO_HISTORY: HistoryMark = { heads: [], refs: {}, checkout: "" };

export async function withIncoming(
  repos: Repos,
  start: TurnStart,
  old: string,
  current: string,
): Promise<string> {
  const { shadow } = repos;
  const [atStart, now] = [new GitTree(shadow.objects, old), new GitTree(shadow.objects, current)];
  const edits: Edit[] = [];
  await inEachRepository(repos.location, repos.user, async (workspace, prefix, user) => {
    const mark = start.histories[prefix] ?? NO_HISTORY;
    const to = await foreignTree(workspace, mark, prefix ? [] : contextsOf(user, start.worktrees));
    if (!to) return;
    const from = await autoMerge(workspace, mark.heads);
    const paths = await changedPaths(workspace, user, from, to);
    const before = await checkOutTree(workspace, from, paths, shadow);
    const after = await checkOutTree(workspace, to, paths, shadow);
    for (const path of paths) {
      const [base, incoming] = [before.get(path) ?? null, after.get(path) ?? null];
      const [mine, onDisk] = await Promise.all([atStart.entry(prefix + path), now.entry(prefix + path)]);
      if (!mine || !base || isSame(mine, base) || isSame(onDisk, incoming))
        edits.push([prefix + path, incoming]);
      else if (incoming)
        edits.push([prefix + path, await mergeFile(workspace, shadow, [mine, base, incoming])]);
    }
  });
  return editTree(shadow, old, edits);
}

/** The files that differ between two trees, but for those that a sparse checkout leaves off the disk. */
async function changedPaths(
  workspace: Workspace,
  user: GitContext,
  from: string,
  to: string,
): Promise<string[]> {
  const args = ["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--ignore-submodules", from, to];
  const [listing, index] = await Promise.all([git(workspace.context, args), readIndex(user)]);
  return recordsOf(listing).filter((path) => !index.get(path)?.skipWorktree);
}

/** For a file that the person had edited before the turn, and that the incoming commits change too. */
async function mergeFile(
  workspace: Workspace,
  shadow: Shadow,
  versions: [mine: FileVersion, base: FileVersion, incoming: FileVersion],
): Promise<FileVersion> {
  const [mine, , incoming] = versions;
  if (versions.some(({ mode }) => !mode.startsWith("100"))) return mine;
  const files: string[] = [];
  for (const { blob } of versions) {
    const file = workspace.newPath();
    writeFileSync(file, await shadow.objects.read(blob));
    files.push(file);
  }
  const labels = ["before the turn", "base", "brought in"].flatMap((label) => ["-L", label]);
  const { code, stdout } = await tryGit(shadow.context, ["merge-file", "--stdout", ...labels, ...files]);
  // Up to 127 the code counts the conflicts. A higher one is a refusal, as of a binary file.
  return code < 0 || code > 127 ? mine : { mode: incoming.mode, blob: shadow.writeObject("blob", stdout) };
}

function isSame(a: FileVersion | null, b: FileVersion | null): boolean {
  return a?.blob === b?.blob && a?.mode === b?.mode;
}
