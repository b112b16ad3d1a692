import { relative } from "node:path";
import type { HistoryMark } from "@vetdiff/core";
import { stateFile } from "../merges/in-progress.js";
import { type GitContext, git, linesOf, tryGit } from "../runner.js";
import { nestedContext } from "../snapshots/user-git.js";
import type { Workspace } from "../workspace.js";

export interface NewCommit {
  parents: string[];
  /** Whether the turn made it. */
  isOwn: boolean;
}

/** The reflog's words for a step that makes a commit, and does not only move to one. */
const MAKES_COMMIT =
  /^(?:commit|cherry-pick|revert|am)\b|^[^:]*\((?:pick|reword|edit|squash|fixup|continue|merge)\):|: Merge made by /;

/**
 * The commits that `tips` have and that no ref had at the turn's start, the newest first.
 *
 * Each is the turn's own unless git's records show that it is somebody else's: it was fetched and not made here, or
 * it was made in one of `otherWorktrees`. Names and dates would prove nothing, since an agent commits as the person.
 */
export async function findNewCommits(
  workspace: Workspace,
  start: HistoryMark,
  tips: readonly string[],
  otherWorktrees: readonly GitContext[],
): Promise<Map<string, NewCommit>> {
  const { context } = workspace;
  const commits = await listSince(context, start, tips);
  if (commits.length === 0) return new Map();

  const [everywhere, ...others] = await Promise.all([
    readReflog(context, ["--all"]),
    ...otherWorktrees.map((other) => readReflog(other, ["HEAD"])),
  ]);
  const [madeHere, madeByOthers] = [madeIn(everywhere), madeIn(others.flat())];
  // With reflogs turned off, a commit that the agent pushed would look fetched.
  const hasReflog = everywhere.length > 0;
  const fetchedCommits = hasReflog ? await listSince(context, start, await fetchedTips(workspace)) : [];
  const fetched = new Set(fetchedCommits.map(([id]) => id));
  return new Map(
    commits.map(([id = "", ...parents]) => {
      const isOwn = !madeByOthers.has(id) && (madeHere.has(id) || !fetched.has(id));
      return [id, { parents, isOwn }];
    }),
  );
}

/** A context for each of these worktrees, but for the one that `user` is in. */
export function contextsOf(user: GitContext, worktrees: readonly string[]): GitContext[] {
  return worktrees
    .filter((root) => root !== user.cwd)
    .map((root) => nestedContext(user, relative(user.cwd, root)));
}

/** Each commit is given as its id, followed by those of its parents. */
async function listSince(
  context: GitContext,
  start: HistoryMark,
  tips: readonly string[],
): Promise<string[][]> {
  const input = [...tips, ...Object.values(start.refs).map((id) => `^${id}`), ""].join("\n");
  const args = ["rev-list", "--topo-order", "--parents", "--ignore-missing", "--stdin"];
  return linesOf(await git(context, args, { input })).map((line) => line.split(" "));
}

/** The lines of a reflog, each an id and what was done. None for a worktree that has gone. */
async function readReflog(context: GitContext, refs: readonly string[]): Promise<string[]> {
  const args = ["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", ...refs, "--"];
  // A worktree that was removed has no folder to start git in.
  const result = await tryGit(context, args).catch(() => null);
  return result ? linesOf(result.stdout) : [];
}

function madeIn(reflog: readonly string[]): Set<string> {
  const making = reflog.filter((line) => MAKES_COMMIT.test(line.slice(line.indexOf(" ") + 1)));
  return new Set(making.map((line) => line.slice(0, line.indexOf(" "))));
}

async function fetchedTips(workspace: Workspace): Promise<string[]> {
  const remote = await git(workspace.context, ["for-each-ref", "--format=%(objectname)", "refs/remotes/"]);
  return [...linesOf(remote), ...(stateFile(workspace, "FETCH_HEAD").match(/^[0-9a-f]{40,64}/gm) ?? [])];
}
