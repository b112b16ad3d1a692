import { throwIfAborted, toVetdiffError } from "@vetdiff/core";
import { createRedact, inSandbox } from "@vetdiff/sdk";
import { plural } from "@vetdiff/utils";
import type { PushOptions, RefUpdate, UpdateResult } from "./model.js";
import { blockingIssues } from "./review-update.js";
import { isSearched, type RefFilter, whyIgnored } from "./updates.js";

export type Settled = Omit<UpdateResult, keyof RefUpdate | "reviews"> &
  Partial<Pick<UpdateResult, "reviews">>;

/** What a hook does with the updates of one push. */
export interface Gate {
  filter: RefFilter;
  review(update: RefUpdate): Promise<Settled>;
  /**
   * Searches an update that gets no review for secrets, and gives null if it has none. `searched` are the tips of
   * this push that have been searched already.
   */
  search(update: RefUpdate, searched: readonly string[]): Promise<Settled | null>;
}

/** Settles each update in turn. An error fails its update, and never lets it through. */
export async function settleUpdates(
  updates: readonly RefUpdate[],
  options: PushOptions,
  gate: Gate,
): Promise<UpdateResult[]> {
  const results: UpdateResult[] = [];
  const redact = createRedact();
  const searched: string[] = [];
  let hasFailed = false;

  const settle = async (update: RefUpdate): Promise<Settled> => {
    if (options.sandboxOnly && !inSandbox())
      return { outcome: "ignored", detail: "--sandbox-only is set, and this is not a sandbox" };
    const reason = whyIgnored(update, gate.filter);
    const ignored: Settled | null = reason ? { outcome: "ignored", detail: reason } : null;
    if (hasFailed) return ignored ?? { outcome: "not-reviewed", detail: "an earlier update did not pass" };
    if (ignored && (options.preview || !isSearched(update, gate.filter))) return ignored;
    const settled = ignored ? ((await gate.search(update, searched)) ?? ignored) : await gate.review(update);
    searched.push(update.new);
    return settled;
  };

  for (const update of updates) {
    const settled = await settle(update).catch((error: unknown): Settled => {
      throwIfAborted(options.signal);
      return { outcome: "error", error: toVetdiffError(error).toJSON() };
    });
    const result = { ...update, reviews: [], ...settled, ref: await redact(update.ref, "") };
    if (result.error)
      result.error = {
        ...result.error,
        message: result.error.message.replaceAll(update.ref, () => result.ref),
      };
    results.push(result);
    hasFailed ||= !options.continueOnFail && (result.outcome === "failed" || result.outcome === "error");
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
  const secrets = issues.filter(({ sources }) => sources.includes("secret"));
  // A secret in a message or an earlier commit has no line in the diff, and its own text says how to remove it.
  const inDiff = secrets.filter(({ line_start }) => line_start !== null);
  const needsCommit = inDiff.length > 0 || secrets.length < issues.length;
  return [
    `Fix the ${issues.length === 1 ? "blocking issue" : plural(issues.length, "blocking issue")} above, ${needsCommit ? "commit, and" : "then"} push again.`,
    ...(inDiff.length > 0
      ? [
          "A later commit does not take a secret out of the history. Rewrite the commit that added it, with git commit --amend or git rebase -i.",
        ]
      : []),
    dismissal(first.fingerprint.slice(0, 8)),
  ];
}
