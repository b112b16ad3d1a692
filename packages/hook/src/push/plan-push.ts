import type { Repository } from "@vetdiff/git-adapters";
import { memoize } from "@vetdiff/utils";
import type { RefUpdate } from "./model.js";
import { type Plan, planUpdate } from "./plan.js";

const MAX_REMOTE_BRANCHES = 200;

/**
 * Returns a function that plans each update of a push from this machine.
 *
 * Work that came from any remote is not the pusher's, so no model reviews it. But a secret in it is published all
 * the same: think of a private project's first push to a public remote. So the search for secrets leaves out only
 * what the receiving remote says that it has. Its tracking refs cannot tell that, since they are missing before
 * the first fetch, and describe another server after `git remote set-url`.
 */
export function createPushPlanner(
  repository: Repository,
  { remote = "origin", url = remote }: { remote?: string; url?: string },
): (update: RefUpdate) => Promise<Plan> {
  const tracked = async (prefix: string) => (await repository.history()).tips(prefix, MAX_REMOTE_BRANCHES);
  const published = memoize<void, Promise<string[]>>(async () => {
    const tips = await (await repository.remotes()).branchTips({ remote: url }, remote).catch(() => null);
    return tips?.slice(0, MAX_REMOTE_BRANCHES) ?? tracked(`refs/remotes/${remote}/`);
  });
  return async (update) => {
    const history = await repository.history();
    const own = await tracked(`refs/remotes/${remote}/`);
    const plan = await planUpdate(history, update, own.length > 0 ? own : await tracked("refs/remotes/"));
    // Git has just had `old` from the remote, so the usual push needs no further question.
    if (plan.known.every((commit) => commit === update.old)) return plan;
    return { ...plan, known: (await planUpdate(history, update, await published())).known };
  };
}
