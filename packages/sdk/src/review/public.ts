// Apart from `review.ts`, so that an outsider's compiler need not read the declarations of the whole pipeline.
import type { Preview, Review } from "@vetdiff/core";
import { inSandbox } from "../sandbox.js";
import type { ReviewOptions } from "./options.js";
import { loadPipeline, previewIn, reviewIn, withWorkspace } from "./review.js";

const NO_SANDBOX = "--sandbox-only is set, and this is not a sandbox";

/**
 * Reviews a change. A review that fails or is incomplete is a result. It rejects, with a `VetdiffError`,
 * only when there can be no review: bad input, broken settings, a half-configured model, or an abort.
 */
export async function review(options: ReviewOptions = {}): Promise<Review> {
  if (options.sandboxOnly && !inSandbox()) {
    return (await loadPipeline()).skipReview(options.change?.kind ?? "staged", NO_SANDBOX, options.onEvent);
  }
  return withWorkspace(options, isPatch(options), (workspace) => reviewIn(workspace, options));
}

/** The messages that `review` would send with the same options. It needs no key and sends nothing. */
export async function preview(options: ReviewOptions = {}): Promise<Preview> {
  if (options.sandboxOnly && !inSandbox()) return { requests: [], notices: [], hint: NO_SANDBOX };
  return withWorkspace(options, isPatch(options), (workspace) => previewIn(workspace, options));
}

function isPatch(options: ReviewOptions): boolean {
  return options.change?.kind === "diff";
}
