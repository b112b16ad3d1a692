import type { Review } from "@vetdiff/core";

/** A service's bound on one review's tokens, and what to say when that is what cuts it short. */
export interface Ceiling {
  tokens: number;
  message?: string;
  hint: string;
}

// The usual hint offers --files, which a pull request does not take.
const OWN_HINT = "Raise the maxTokens setting, or use fewer lenses.";

/** The smaller of the settings' own budget and the ceiling. */
export function budgetOf(own: number | undefined, ceiling: Ceiling | undefined) {
  const binding = ceiling && ceiling.tokens <= (own ?? Infinity) ? ceiling : undefined;
  return {
    maxTokens: binding?.tokens ?? own,
    explain(review: Review): Review {
      const { error, coverage } = review;
      if (error?.code !== "TOKEN_BUDGET_EXCEEDED") return review;
      const message = binding?.message ?? error.message;
      return {
        ...review,
        error: { ...error, message, hint: binding?.hint ?? OWN_HINT },
        coverage: coverage.map((each) =>
          each.reason ? { ...each, reason: each.reason.replace(error.message, message) } : each,
        ),
      };
    },
  };
}
