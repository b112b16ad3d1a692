import { VetdiffError } from "@vetdiff/core";

const DEFAULT_TIMEOUT_MS = 600_000;
// A longer timer would overflow and fire at once.
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

export function resolveTimeout(timeoutMs = DEFAULT_TIMEOUT_MS): number {
  if (timeoutMs > 0) return Math.min(timeoutMs, MAX_TIMEOUT_MS);
  throw new VetdiffError("INVALID_SETTINGS", "The model's time limit is not a number above zero.", {
    hint: "Set AI_REVIEW_TIMEOUT_SECONDS to something like 600.",
  });
}
