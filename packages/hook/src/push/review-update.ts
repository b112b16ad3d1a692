import { isAtLeast, isVetdiffError, type Preview, type Review, VetdiffError } from "@vetdiff/core";
import type { ReviewOptions } from "@vetdiff/sdk";
import {
  type HostOverrides,
  loadChange,
  previewIn,
  reviewIn,
  type Setup,
  type Workspace,
} from "@vetdiff/sdk/internal";
import type { UpdateResult } from "./model.js";
import type { Plan } from "./plan.js";

/** Where, and by what rules, the updates of one push are reviewed. */
export interface Reviewer {
  workspace: Workspace;
  options: ReviewOptions;
  host: HostOverrides;
}

const NONE = "0".repeat(40);

/** Results keep a list of reviews for each update. It holds this one. */
export async function reviewUpdate({ workspace, options, host }: Reviewer, plan: Plan): Promise<Review[]> {
  const { commit, tag, known, base } = plan;
  // The base may be a tree that was merged for the occasion, which does not tell which commits are new.
  const history = (await workspace.repository.history()).ofChange({ tip: tag ?? commit, known, base });
  const load: typeof loadChange = async (...args) => ({
    change: { ...(await loadChange(...args)).change, history },
  });
  return [await reviewIn(workspace, withChange(options, plan), { ...host, load }).catch(forPush)];
}

export function previewUpdate({ workspace, options, host }: Reviewer, plan: Plan): Promise<Preview> {
  return previewIn(workspace, withChange(options, plan), host).catch(forPush);
}

/** What reviews mean for their update. */
export function outcomeOf(reviews: Review[]): Pick<UpdateResult, "outcome" | "reviews" | "error"> {
  if (reviews.some(({ verdict }) => verdict === "fail")) return { outcome: "failed", reviews };
  const incomplete = reviews.find(({ verdict }) => verdict === "incomplete");
  return incomplete ? { outcome: "error", reviews, error: incomplete.error } : { outcome: "passed", reviews };
}

export function blockingIssues({ issues, fail_on }: Review): Review["issues"] {
  return issues.filter(({ severity }) => isAtLeast(severity, fail_on));
}

/** The limit on a diff's size bounds what a model is sent, so the checks alone can do without it. */
export function withoutSizeLimit(setup: Setup): Setup {
  return { ...setup, values: { ...setup.values, maxDiffBytes: Number.MAX_SAFE_INTEGER } };
}

/** A push has no --files to be narrowed with. */
function forPush(cause: unknown): never {
  if (!isVetdiffError(cause, "DIFF_TOO_LARGE")) throw cause;
  const hint = "Push fewer commits at a time, or have the hook's --max-diff-bytes raised.";
  throw new VetdiffError("DIFF_TOO_LARGE", cause.message, { hint, cause });
}

export function withChange(options: ReviewOptions, { base, commit, ref }: Plan): ReviewOptions {
  return { ...options, change: { kind: "range", old: base ?? NONE, new: commit, ref } };
}
