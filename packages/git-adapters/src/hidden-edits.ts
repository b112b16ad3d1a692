import { lstatSync } from "node:fs";
import { join } from "node:path";
import { encodeBytes } from "@vetdiff/core";
import { type Env, type GitContext, git, inputOf } from "./runner.js";
import { readIndex } from "./snapshots/user-git.js";

/**
 * Git does not look at a file that is marked assume-unchanged or skip-worktree. This clears both marks in the
 * private index that `env` names. A skip-worktree file that is not on disk keeps its mark, since a sparse checkout
 * left it out and nobody deleted it.
 */
export async function revealHiddenEdits(context: GitContext, env: Env): Promise<void> {
  const entries = [...(await readIndex(context, env))];
  const marked = {
    "--no-assume-unchanged": entries.filter(([, entry]) => entry.assumeUnchanged),
    "--no-skip-worktree": entries.filter(
      ([path, entry]) => entry.skipWorktree && exists(join(context.cwd, path)),
    ),
  };
  for (const [flag, files] of Object.entries(marked)) {
    const input = inputOf(files.map(([path]) => path));
    if (files.length > 0) await git(context, ["update-index", flag, "-z", "--stdin"], { env, input });
  }
}

function exists(path: string): boolean {
  try {
    return Boolean(lstatSync(encodeBytes(path)));
  } catch {
    return false;
  }
}
