import { plural, throwIfAborted, toVetdiffError } from "@vetdiff/core/internal";
import { createRedact, inSandbox } from "@vetdiff/sdk/internal";
import type { PushOptions, RefUpdate, UpdateResult } from "./model.js";
import { blockingIssues } from "./review-update.js";

export type Settled = Omit<UpdateResult, keyof RefUpdate | "reviews"> &
  Partial<Pick<UpdateResult, "reviews">>;

/** Settles each update in turn. An error fails its update, and never lets it through. */
export async function settleUpdates(
  updates: readonly RefUpdate[],
  options: PushOptions,
  whyIgnored: (update: RefUpdate) => string | null,
  settle: (update: RefUpdate) => Promise<Settled>,
): Promise<UpdateResult[]> {
  const results: UpdateResult[] = [];
  const redact = createRedact();
  const outside =
    options.sandboxOnly && !inSandbox() ? "--sandbox-only is set, and this is not a sandbox" : null;
  let isMoot = false;
  for (const update of updates) {
    const ignored = outside ?? whyIgnored(update);
    let settled: Settled;
    if (ignored) settled = { outcome: "ignored", detail: ignored };
    else if (isMoot) settled = { outcome: "not-reviewed", detail: "an earlier update did not pass" };
    else {
      settled = await settle(update).catch((error: unknown): Settled => {
        throwIfAborted(options.signal);
        return { outcome: "error", error: toVetdiffError(error).toJSON() };
      });
    }
    const result = { ...update, reviews: [], ...settled, ref: await redact(update.ref, "") };
    if (result.error)
      result.error = {
        ...result.error,
        message: result.error.message.replaceAll(update.ref, () => result.ref),
      };
    results.push(result);
    isMoot ||= !options.continueOnFail && (result.outcome === "failed" || result.outcome === "error");
    options.onUpdate?.(result);
  }
  return results;
}

export function exitCodeOf(results: readonly UpdateResult[], whenQueued = 1): number {
  const has = (outcome: UpdateResult["outcome"]) => results.some((result) => result.outcome === outcome);
  return has("failed") ? 1 : has("error") ? 2 : has("queued") ? whenQueued : 0;
}

/** What to do about the blocking issues. `dismissal` says who can dismiss one, and how. */
export function adviseOnIssues(
  results: readonly UpdateResult[],
  dismissal: (fingerprint: string) => string,
): string[] {
  const issues = results.flatMap(({ reviews }) => reviews.flatMap(blockingIssues));
  const [first] = issues;
  if (!first) return [];
  const hasSecret = issues.some(({ sources }) => sources.includes("secret"));
  return [
    `Fix the ${issues.length === 1 ? "blocking issue" : plural(issues.length, "blocking issue")} above, commit, and push again.`,
    ...(hasSecret
      ? [
          "A later commit does not take a secret out of the history. Rewrite the commit that added it, with git commit --amend or git rebase -i.",
        ]
      : []),
    dismissal(first.fingerprint.slice(0, 8)),
  ];
}
