import type { Model, Review } from "@vetdiff/core";

/** What a service lets one review spend. */
export interface Allowance {
  /** Infinite for no bound. */
  tokens: number;
  /** What to do when `tokens` cuts a review short. */
  hint: string;
  /** Every request goes through the model that this returns. */
  meter(model: Model): Model;
}

// The usual hint offers --files, which a pull request does not take.
const OWN_HINT = "Raise the maxTokens setting, or use fewer lenses.";

/** The smaller of the settings' own budget and the allowance. */
export function budgetOf(own: number | undefined, allowance: Allowance | undefined) {
  const binding = allowance && allowance.tokens < (own ?? Infinity) ? allowance : undefined;
  return {
    maxTokens: binding?.tokens ?? own,
    explain: (review: Review): Review =>
      review.error?.code === "TOKEN_BUDGET_EXCEEDED"
        ? { ...review, error: { ...review.error, hint: binding?.hint ?? OWN_HINT } }
        : review,
  };
}
