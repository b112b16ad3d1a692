import { relative } from "node:path";
import type { HistoryMark } from "@vetdiff/core";
import { stateFile } from "../merges/in-progress.js";
import { listCommits, listRefs, readReflog } from "../refs.js";
import type { GitContext } from "../runner.js";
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
  const known = Object.values(start.refs).map((id) => `^${id}`);
  const listNew = (ids: readonly string[]) =>
    listCommits(context, ["--topo-order", "--ignore-missing"], [...ids, ...known]);
  const commits = await listNew(tips);
  if (commits.length === 0) return new Map();

  const [everywhere, ...others] = await Promise.all([
    readReflog(context, "--all"),
    // A worktree that was removed has no folder to start git in.
    ...otherWorktrees.map((other) => readReflog(other, "HEAD").catch(() => [])),
  ]);
  const [madeHere, madeByOthers] = [madeIn(everywhere), madeIn(others.flat())];
  // With reflogs turned off, a commit that the agent pushed would look fetched.
  const hasReflog = everywhere.length > 0;
  const fetchedCommits = hasReflog ? await listNew(await fetchedTips(workspace)) : [];
  const fetched = new Set(fetchedCommits.map(({ id }) => id));
  return new Map(
    commits.map(({ id, parents }) => {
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

function madeIn(reflog: readonly { commit: string; action: string }[]): Set<string> {
  return new Set(reflog.filter(({ action }) => MAKES_COMMIT.test(action)).map(({ commit }) => commit));
}

async function fetchedTips(workspace: Workspace): Promise<string[]> {
  const remote = (await listRefs(workspace.context, "refs/remotes/")).map(({ commit }) => commit);
  return [...remote, ...(stateFile(workspace, "FETCH_HEAD").match(/^[0-9a-f]{40,64}/gm) ?? [])];
}
