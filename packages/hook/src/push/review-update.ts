import { isAtLeast, isVetdiffError, type Preview, type Review, VetdiffError } from "@vetdiff/core";
import { groupBy } from "@vetdiff/core/internal";
import type { ReviewOptions } from "@vetdiff/sdk";
import {
  type HostOverrides,
  loadPipeline,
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
// The push fails by then, and the first few say why.
const MAX_COMMITS_REPORTED = 10;

export async function reviewUpdate(reviewer: Reviewer, plan: Plan): Promise<Review[]> {
  const whole = await reviewIn(reviewer.workspace, withChange(reviewer.options, plan), reviewer.host).catch(
    forPush,
  );
  return [whole, ...(await reviewHistory(reviewer, plan, whole))];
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

/** A secret that one commit adds and a later one removes is in no diff of the whole, and is published all the same. */
async function reviewHistory(
  { workspace, options, host }: Reviewer,
  plan: Plan,
  whole: Review,
): Promise<Review[]> {
  const [history, { scanSecrets }] = await Promise.all([workspace.repository.history(), loadPipeline()]);
  const commits = (await history.commits(plan.commit, plan.known))
    .filter(({ id, parents }) => id !== plan.commit || (parents[0] ?? null) !== plan.base)
    .map(({ id }) => id);
  const suspects = [];
  for (const added of commits.length > 0 ? await history.additions(commits) : []) {
    // Without its zero bytes, UTF-16 reads well enough to tell where to look.
    const text = added.text?.replaceAll("\0", "");
    if (text === undefined || (await scanSecrets(text, added.path)).length > 0) suspects.push(added);
  }
  const told = new Set([...whole.issues, ...whole.suppressed].map(({ fingerprint }) => fingerprint));
  const reviews: Review[] = [];
  for (const [commit, files] of groupBy(suspects, (added) => added.commit)) {
    const paths = new Set(files.map(({ path }) => path));
    const change = { kind: "range", old: files[0]?.parent ?? NONE, new: commit, ref: plan.ref } as const;
    const run = (store: boolean | undefined) =>
      reviewIn(
        workspace,
        { ...options, change, store, local: true, requireModel: false, onEvent: undefined },
        {
          ...host,
          onlyChecks: ["secret"],
          kept: host.kept && { ...host.kept, setup: withoutSizeLimit(host.kept.setup) },
          load: async () => ({
            change: await workspace.repository.change(change, { select: ({ path }) => paths.has(path) }),
          }),
        },
      );
    const trial = await run(false);
    const fresh = blockingIssues(trial).filter(({ fingerprint }) => !told.has(fingerprint));
    if (fresh.length === 0 && trial.verdict !== "incomplete") continue;
    for (const { fingerprint } of fresh) told.add(fingerprint);
    // Saved, so that its issues can be dismissed.
    if (reviews.push(await run(options.store)) >= MAX_COMMITS_REPORTED) break;
  }
  return reviews;
}
