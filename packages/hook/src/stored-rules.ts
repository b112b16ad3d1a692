import type { Rules } from "@vetdiff/core";
import type { ReviewRules } from "@vetdiff/sdk";

/** A review's rules as format 1 keeps them, in a job's input and in a conversation's record. */
export interface StoredRules extends Pick<ReviewRules, "lenses" | "notices"> {
  values: ReviewRules["settings"];
  rules: Omit<Rules, "files">;
  connection: string;
}

export function toStoredRules(given: ReviewRules): StoredRules {
  const { settings, lenses, systemPrompt, userContext, dismissals, notices, connectionHash } = given;
  const rules = { systemPrompt, userContext, dismissals, instructions: settings.instructions };
  return { values: settings, lenses, rules, notices, connection: connectionHash };
}

export function fromStoredRules({ values, lenses, rules, notices, connection }: StoredRules): ReviewRules {
  return { ...rules, settings: values, lenses, notices, connectionHash: connection };
}
