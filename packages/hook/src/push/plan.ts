import { makeVisible, VetdiffError } from "@vetdiff/core";
import type { History } from "@vetdiff/git-adapters";
import type { RefUpdate } from "./model.js";
import { isZero } from "./updates.js";

/** What an update brings that is new. */
export interface Plan {
  ref: string;
  commit: string;
  /** The annotated tag that is pushed, when the ref does not point straight at the commit. */
  tag?: string;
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
  const commit = await history.commit(update.new);
  if (!commit) {
    const message = makeVisible(`${ref} would point at ${update.new}, which is not a commit here.`);
    const hint = "Only commits can be reviewed. Push one, or have that ref left out with --exclude.";
    throw new VetdiffError("UNKNOWN_REF", message, { hint });
  }
  // A tag that pointed at no commit may be moved to one.
  const old = isZero(update.old) ? null : await history.commit(update.old);
  // A branch that has merged main since its last push has two bases: its old tip, and main's. Their merge is made
  // again, so that only new commits and the resolution differ from the base.
  const known = await history.mergeBases(commit, old ? [old, ...upstream] : upstream);
  const base = known.length > 1 ? await history.autoMerge(known) : (known[0] ?? null);
  const tag = await history.tag(update.new);
  return { ref, commit, base, known, ...(tag && { tag }) };
}
