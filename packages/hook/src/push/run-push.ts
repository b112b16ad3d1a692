import { throwIfAborted, toVetdiffError } from "@vetdiff/core";
import { createRedact, inSandbox } from "@vetdiff/sdk";
import { plural } from "@vetdiff/utils";
import type { PushOptions, RefUpdate, UpdateDecision, UpdateResult } from "./model.js";
import { blockingIssues } from "./review-update.js";
import { isSearched, type RefFilter, whyIgnored } from "./updates.js";

const REWRITE_HISTORY =
  "A later commit does not take a secret out of the history. Rewrite the commit that added it, with git commit --amend or git rebase -i.";

/** What a hook does with the updates of one push. */
export interface Gate {
  filter: RefFilter;
  review(update: RefUpdate): Promise<UpdateDecision>;
  /**
   * Searches an update that gets no review for secrets, and gives null if it has none. `searched` are the tips of
   * this push that have been searched already.
   */
  search(update: RefUpdate, searched: readonly string[]): Promise<UpdateDecision | null>;
}

/** Decides each update in turn. An error fails its update, and never lets it through. */
export async function decideUpdates(
  updates: readonly RefUpdate[],
  options: PushOptions,
  gate: Gate,
): Promise<UpdateResult[]> {
  const results: UpdateResult[] = [];
  const redact = createRedact();
  const searched: string[] = [];
  let hasFailed = false;

  const decide = async (update: RefUpdate): Promise<UpdateDecision> => {
    if (options.sandboxOnly && !inSandbox())
      return { outcome: "ignored", detail: "--sandbox-only is set, and this is not a sandbox" };
    const reason = whyIgnored(update, gate.filter);
    const ignored: UpdateDecision | null = reason ? { outcome: "ignored", detail: reason } : null;
    if (hasFailed) return ignored ?? { outcome: "not-reviewed", detail: "an earlier update did not pass" };
    if (ignored && (options.preview || !isSearched(update, gate.filter))) return ignored;
    const decision = ignored ? ((await gate.search(update, searched)) ?? ignored) : await gate.review(update);
    searched.push(update.new);
    return decision;
  };

  for (const update of updates) {
    const decision = await decide(update).catch((error: unknown): UpdateDecision => {
      throwIfAborted(options.signal);
      return { outcome: "error", error: toVetdiffError(error).toJSON() };
    });
    const result = { ...update, reviews: [], ...decision, ref: await redact(update.ref, "") };
    const message = result.error?.message.replaceAll(update.ref, () => result.ref) ?? "";
    if (result.error) result.error = { ...result.error, message };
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
    ...(inDiff.length > 0 ? [REWRITE_HISTORY] : []),
    dismissal(first.fingerprint.slice(0, 8)),
  ];
}
