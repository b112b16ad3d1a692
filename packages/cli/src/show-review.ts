import type { Review, ReviewOptions } from "@vetdiff/sdk";
import type { Host } from "./host.js";
import { type OutputFlags, printReview } from "./print-review.js";
import { showProgress } from "./progress.js";

/** Shows a review's progress while it runs, and then prints it. */
export async function showReview<R extends Review>(
  host: Host,
  flags: OutputFlags,
  run: (options: Pick<ReviewOptions, "withDiff" | "onEvent">) => Promise<R>,
): Promise<R> {
  const { onEvent, clear } = showProgress(host);
  const shown: { diff?: string } = {};
  const review = await run({
    withDiff: flags.format === "html",
    onEvent(event) {
      if (event.type === "diff") shown.diff = event.diff;
      else onEvent(event);
    },
  }).finally(clear);
  printReview(host, { ...review, ...shown }, flags);
  return review;
}
