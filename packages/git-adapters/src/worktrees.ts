import { existsSync } from "node:fs";
import { type GitContext, git, recordsOf } from "./runner.js";

export interface Worktree {
  root: string;
  /** The full name of the branch that is checked out. Null when HEAD is detached. */
  branch: string | null;
}

/** The repository's worktrees that are still on the disk, the main one first. */
export async function listWorktrees(context: GitContext): Promise<Worktree[]> {
  const found: Worktree[] = [];
  for (const field of recordsOf(await git(context, ["worktree", "list", "--porcelain", "-z"]))) {
    const latest = found.at(-1);
    if (field.startsWith("worktree ")) found.push({ root: field.slice("worktree ".length), branch: null });
    else if (field.startsWith("branch ") && latest) latest.branch = field.slice("branch ".length);
  }
  return found.filter(({ root }) => existsSync(root));
}
