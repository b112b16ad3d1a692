import { join } from "node:path";
import type { Review, ReviewEvent, ReviewPlan } from "@vetdiff/core";
import type { PullRequestReview } from "@vetdiff/forges";
import { type Forge, type PullRequest, reviewOpenPull } from "@vetdiff/forges/internal";
import type { Context } from "../context.js";
import type { Env } from "../options.js";
import { addressOf, type Repository, TOKEN_VARIABLES } from "../repositories.js";
import { tokenTally } from "../tallies.js";

const TOKENS = { request: 3000, line: 15 };
const OVER_CAP = {
  message: "The daily token cap is reached.",
  hint: "After midnight UTC, push or comment /vetdiff review",
};
const OVER_BUDGET = { hint: "Ask whoever runs the service for a larger budget, or split the pull request." };

/** Reviews and posts, within what is left of the day's tokens. With none left, the checks and the cache still serve. */
export async function runReview(
  context: Context,
  {
    forge,
    pull,
    repository: { place },
    isFull,
  }: { forge: Forge; pull: PullRequest; repository: Repository; isFull: boolean },
  signal: AbortSignal,
): Promise<PullRequestReview> {
  const { queue, limits, dataDir, cache } = context;
  const today = tokenTally();
  const left = limits.daily - (await queue.tally(today, 0));
  const maxTokens = Math.max(1, Math.min(left, limits.review));

  // The estimate is charged at once, so that other workers see it, and it stands if this one is stopped or killed.
  let charged = 0;
  const charges: Promise<unknown>[] = [];
  const usedBy = ({ usage }: Review) => usage.input_tokens + usage.output_tokens;
  function onEvent(event: ReviewEvent): void {
    if (event.type === "start") charge(Math.min(estimate(event.plan), maxTokens));
    if (event.type === "complete") charge(usedBy(event.review));
  }
  function charge(total: number): void {
    const amount = total - charged;
    if (amount === 0) return;
    charged = total;
    charges.push(
      queue.tally(today, amount).catch(() => context.log("warn", "tokens_not_counted", { tokens: amount })),
    );
  }

  const projectPath = addressOf(place);
  const host = { background: true, cache, saveTo: { store: context.reviews(projectPath), projectPath } };
  const ceiling = { tokens: maxTokens, ...(left < limits.review ? OVER_CAP : OVER_BUDGET) };
  // The service's own budget is in the ceiling. As a setting it would hide the repository's.
  const { maxTokens: _, ...settings } = context.review.settings ?? {};
  const review = await reviewOpenPull(
    { place, forge, pull, mirrors: join(dataDir, "mirrors"), host, ceiling },
    {
      ...context.review,
      settings,
      cwd: dataDir,
      env: {
        ...withoutSecrets(context),
        AI_REVIEW_MAX_TOKENS: undefined,
        AGENT_PRECOMMIT_MAX_TOKENS: undefined,
      },
      incremental: !isFull,
      signal,
      onEvent,
    },
  ).finally(() => Promise.all(charges));
  // The question about nearby fixes is asked after the review's last event.
  charge(usedBy(review));
  await Promise.all(charges);
  if (review.pull_request.posted && review.error?.message === OVER_CAP.message) {
    context.log("warn", "daily_cap_reached", { cap: limits.daily });
    await forge.setStatus(
      pull,
      review.verdict === "fail" ? "failure" : "error",
      `${OVER_CAP.message} ${OVER_CAP.hint}`,
    );
  }
  return review;
}

/** Rough: a prompt and an answer for each request, and the changed lines for each lens. */
function estimate({ requests, lenses, added_lines, removed_lines, context }: ReviewPlan): number {
  if (requests === 0) return 0;
  const lines = lenses.length * (added_lines + removed_lines);
  return requests * (TOKENS.request + Math.ceil(context.bytes / 4)) + lines * TOKENS.line;
}

/** Neither git nor an agent that serves as the model has any use for the service's own. */
function withoutSecrets({ env, repositories }: Context): Env {
  const hidden = [
    "AI_REVIEW_SERVICE_TOKEN",
    "AI_REVIEW_REDIS_URL",
    "GH_TOKEN",
    "SYSTEM_ACCESSTOKEN",
    ...Object.values(TOKEN_VARIABLES),
    ...[...repositories.values()].flatMap(({ tokenVariable, secretVariable }) => [
      tokenVariable,
      secretVariable,
    ]),
  ];
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !hidden.includes(name) && !name.startsWith("GITHUB_APP_")),
  );
}
