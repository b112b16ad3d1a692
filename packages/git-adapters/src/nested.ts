import { existsSync } from "node:fs";
import { join } from "node:path";
import { isVetdiffError } from "@vetdiff/core";
import { locate } from "./locate.js";
import { withoutRepoVariables } from "./snapshots/user-git.js";
import type { Workspace } from "./workspace.js";

/**
 * Opens the repository that is checked out at a path, and lets `outer` read its objects. Null when there is none
 * that git will open. The objects of a submodule that was once checked out can then still be read.
 */
export async function openNested(outer: Workspace, path: string): Promise<Workspace | null> {
  const { root, gitDir, hash } = outer.location;
  // A commit can name any path, and must not lead to a repository outside this one.
  if (!root || /(?:^|[/\\])\.{1,2}(?:[/\\]|$)/.test(path)) return null;
  const cwd = `${root}/${path}`;
  const env = { ...withoutRepoVariables(outer.context.env), GIT_NO_LAZY_FETCH: "1" };
  const context = { cwd, env, signal: outer.context.signal };
  const location =
    existsSync(join(cwd, ".git")) &&
    (await locate(context).catch((error: unknown) => {
      if (isVetdiffError(error) && error.code !== "ABORTED") return null;
      throw error;
    }));
  // Behind a symlink, or with a broken `.git`, git finds another repository than the one that was asked for.
  if (location && location.root === cwd && location.hash === hash) return outer.nest(location, context);
  const kept = join(gitDir, "modules", path, "objects");
  if (existsSync(kept)) outer.borrow(kept);
  return null;
}
