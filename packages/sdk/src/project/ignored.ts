import { makeVisible, VetdiffError } from "@vetdiff/core";
import type { Repository } from "@vetdiff/git-adapters";

/** Work in a folder that git ignores is in no change and no snapshot, and must not pass for no work at all. */
export async function refuseIgnoredFolder(repository: Repository): Promise<void> {
  const rule = await repository.ignoreRuleFor(repository.prefix);
  if (!rule) return;
  const message = `The repository at ${repository.root} ignores this folder, ${repository.prefix} (${rule}), so vetdiff cannot see the work in it.`;
  throw new VetdiffError("PATH_IGNORED", makeVisible(message), {
    hint: "Run git init here to make it a repository of its own, or remove that rule. For the rest of the repository, run vetdiff from its root.",
  });
}

/** The same for a file or folder that was asked for by name. `path` starts from the root. */
export async function refuseIgnoredPath(repository: Repository, path: string): Promise<void> {
  const rule = await repository.ignoreRuleFor(path);
  if (!rule) return;
  const message = makeVisible(`Git ignores ${path} (${rule}), so it is in no change.`);
  const hint = "Stage it with git add --force, remove that rule, or leave it out of --files.";
  throw new VetdiffError("PATH_IGNORED", message, { hint });
}
