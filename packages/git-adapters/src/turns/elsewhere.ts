import type { TurnStart } from "@vetdiff/core";
import { mergeHeads } from "../merges/in-progress.js";
import { listRefs } from "../refs.js";
import type { Repos } from "../snapshots/repos.js";
import { inWorkspace } from "../workspace.js";
import { listWorktrees } from "../worktrees.js";
import { contextsOf, findNewCommits } from "./new-commits.js";
import { rebasedBranch } from "./start.js";

/** Where a turn's work may be, other than in the files of its own working tree. */
export function findElsewhere(
  repos: Repos,
  start: TurnStart,
): Promise<{ worktrees: string[]; branches: string[] }> {
  return inWorkspace(repos.location, repos.user, async (workspace) => {
    const all = await listWorktrees(repos.user);
    const worktrees = all
      .map(({ root }) => root)
      .filter((root) => root !== repos.root && !start.worktrees.includes(root));
    const mark = start.histories[""];
    if (!mark || !(await workspace.objects.find("HEAD"))) return { worktrees, branches: [] };

    const checkedOut = [...all.map(({ branch }) => branch), rebasedBranch(workspace)];
    const merged = ["HEAD", ...mergeHeads(workspace)].map((commit) => `--no-merged=${commit}`);
    const unmerged = await listRefs(workspace.context, ...merged, "refs/heads/");
    const moved = unmerged.filter(
      ({ ref, commit }) => mark.refs[ref] !== commit && !checkedOut.includes(ref),
    );
    const tips = moved.map(({ commit }) => commit);
    const commits = await findNewCommits(workspace, mark, tips, contextsOf(repos.user, start.worktrees));
    const own = moved.filter(({ commit }) => commits.get(commit)?.isOwn);
    return { worktrees, branches: own.map(({ ref }) => ref.slice("refs/heads/".length)) };
  });
}
