import type { HistoryMark } from "@vetdiff/core";
import { autoMerge, replay } from "../merges/auto-merge.js";
import { readBranch } from "../revisions.js";
import { type GitContext, git, outputLines } from "../runner.js";
import type { Workspace } from "../workspace.js";
import { findNewCommits, type NewCommit } from "./new-commits.js";
import { markHistory, rebasedBranch, rebaseHead } from "./start.js";

/**
 * The tree that would be checked out now if the turn had made no commit and resolved no conflict. Null when the
 * turn has brought nothing in.
 *
 *     A---B---x---M      B was HEAD at the start. The agent made x, y and the merge M.
 *      \         /       The newest commits that are not its own are B and C, so the
 *       C-------y        answer is git's own merge of those two.
 */
export async function foreignTree(
  workspace: Workspace,
  start: HistoryMark,
  otherWorktrees: readonly GitContext[],
): Promise<string | null> {
  const now = await markHistory(workspace);
  const tips = [await originalTip(workspace, start, now), ...now.heads].filter((id) => id !== undefined);
  const commits = await findNewCommits(workspace, start, tips, otherWorktrees);
  const walked = ancestry(tips, commits, ({ isOwn }) => isOwn);
  const foreign = [...walked].filter((id) => !commits.get(id)?.isOwn);
  const bases = await withoutAncestors(workspace, foreign);
  if (bases.length === start.heads.length && bases.every((id) => start.heads.includes(id))) return null;

  let tree = await autoMerge(workspace, bases);
  // The agent may have pushed a commit, and then pulled what somebody built on it.
  const below = ancestry(bases, commits, () => true);
  for (const [id, { parents, isOwn }] of commits) {
    if (isOwn && below.has(id))
      tree = await replay(workspace, { head: await autoMerge(workspace, parents), from: id, onto: tree });
  }
  return tree;
}

/**
 * Where the current branch was before the turn changed it. A rebase or an amend copies the person's commits, and
 * without this commit the copies would pass for the agent's work.
 */
async function originalTip(
  workspace: Workspace,
  start: HistoryMark,
  now: HistoryMark,
): Promise<string | undefined> {
  // A rebase that has stopped has not copied the later commits yet.
  const stoppedAt = await rebaseHead(workspace);
  if (stoppedAt) return stoppedAt;
  const branch = rebasedBranch(workspace) || `refs/heads/${await readBranch(workspace)}`;
  // A new branch, or a detached HEAD, began at the latest checkout.
  return (
    start.refs[branch] ?? (now.checkout === start.checkout ? start.heads[0] : now.checkout.match(/^\w+/)?.[0])
  );
}

/** The tips, and the parents of each new commit that is reached and that `follows` accepts. */
function ancestry(
  tips: readonly string[],
  commits: ReadonlyMap<string, NewCommit>,
  follows: (commit: NewCommit) => boolean,
): Set<string> {
  const reached = new Set(tips);
  for (const id of reached) {
    const commit = commits.get(id);
    if (commit && follows(commit)) for (const parent of commit.parents) reached.add(parent);
  }
  return reached;
}

async function withoutAncestors({ context }: Workspace, commits: string[]): Promise<string[]> {
  if (commits.length < 2) return commits;
  const independent = outputLines(await git(context, ["merge-base", "--independent", ...commits]));
  return commits.filter((id) => independent.includes(id));
}
