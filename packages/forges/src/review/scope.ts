import type { History } from "@vetdiff/git-adapters";
import type { Checkpoint } from "../comments/markers.js";
import type { PullRequest } from "../forge.js";

/** What one run reads. */
export interface ReviewScope {
  /** Where the pull request left its target. Null when the two share nothing. */
  base: string | null;
  /** The commit or tree that the head is compared with. */
  from: string | null;
  /** The head that was reviewed before, when only the work since is read. */
  since: string | null;
  description: string;
}

/** The commits or trees at the two ends of a change. */
export type Ends = [old: string | null, current: string];

interface ScopeOptions {
  incremental: boolean;
  lenses: readonly string[];
  /** Whether the review of a change still holds for that change on another base. */
  isStillValid(reviewed: Ends, replayed: Ends): Promise<boolean>;
}

/** Only the author's new work where that can be told: the reviewed change is replayed on today's base. */
export async function scopeOf(
  history: History,
  { head, mergeBase, target }: Pick<PullRequest, "head" | "mergeBase"> & { target: string },
  checkpoint: Checkpoint | null,
  { incremental, lenses, isStillValid }: ScopeOptions,
): Promise<ReviewScope> {
  const base = (mergeBase && (await history.commit(mergeBase))) || (await history.mergeBase(head, [target]));
  const whole = (why = ""): ReviewScope => {
    return { base, from: base, since: null, description: `Reviewed the whole pull request${why}.` };
  };
  if (!incremental || !checkpoint?.sha) return whole();
  const short = checkpoint.sha.slice(0, 7);
  if (lenses.some((lens) => !checkpoint.lenses.includes(lens)))
    return whole(", because the last review did not use all of these lenses");
  const [old, oldBase] = await Promise.all([
    history.commit(checkpoint.sha),
    checkpoint.base && history.commit(checkpoint.base),
  ]);
  if (!old || (checkpoint.base && !oldBase))
    return whole(`, because the last reviewed commit, ${short}, is gone`);
  const { emptyTree } = history;
  const from =
    oldBase === base
      ? old
      : await history.replay({ head: old, from: oldBase || emptyTree, onto: base ?? emptyTree });
  if (oldBase !== base && !(await isStillValid([oldBase || null, old], [base, from])))
    return whole(", because its new base changes code that the last review relied on");
  return { base, from, since: old, description: `Reviewed the author's new work since ${short}.` };
}
