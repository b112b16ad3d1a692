import { makeVisible, VetdiffError } from "@vetdiff/core";
import type { History } from "@vetdiff/git-adapters";
import type { RefUpdate } from "./model.js";
import { isZero } from "./updates.js";

/** What an update brings that is new. */
export interface Plan {
  ref: string;
  commit: string;
  /** The commit or tree to compare it with. Null when it shares nothing with what is there. */
  base: string | null;
  /** Commits whose history is not this update's. */
  known: string[];
}

/** `upstream` are the tips whose work is not the pusher's, such as the default branch. */
export async function planUpdate(
  history: History,
  update: RefUpdate,
  upstream: readonly string[],
): Promise<Plan> {
  const { ref } = update;
  const commit = await required(history, update.new, ref);
  // A tag that pointed at no commit may be moved to one.
  const old = isZero(update.old) ? null : await history.commit(update.old);
  const [shared, fork] = await Promise.all([
    history.mergeBase(commit, old ? [old] : []),
    history.mergeBase(commit, upstream),
  ]);
  const known = [...new Set([shared, fork].filter((id) => id !== null))];
  if (!shared || !fork) return { ref, commit, base: shared ?? fork, known };
  const both = await history.mergeBase(shared, [fork]);
  if (both === fork) return { ref, commit, base: shared, known };
  // Upstream's work has come in: by a rebase, which leaves all of the branch new, or else by a merge.
  if (both === shared || !both) return { ref, commit, base: both ? fork : shared, known };
  return { ref, commit, base: await history.replay({ head: shared, from: both, onto: fork }), known };
}

async function required(history: History, name: string, ref: string): Promise<string> {
  const commit = await history.commit(name);
  if (commit) return commit;
  throw new VetdiffError(
    "UNKNOWN_REF",
    `${makeVisible(ref)} would point at ${makeVisible(name)}, which is not a commit here.`,
    {
      hint: "Only commits can be reviewed. Push one, or have that ref left out with --exclude.",
    },
  );
}
