import { type Preview, type Review, toVetdiffError } from "@vetdiff/core";

import type { Repository } from "@vetdiff/git-adapters";
import type { Syntax } from "@vetdiff/syntax";
import { openReviewStore } from "../review-store.js";
import { inSandbox } from "../sandbox.js";
import { inFolder, inRepository, type Workspace } from "../workspace.js";
import { checkOptions, type ReviewOptions } from "./options.js";

const NO_SANDBOX = "--sandbox-only is set, and this is not a sandbox";

/**
 * Reviews a change. A review that fails or is incomplete is a result. It rejects, with a `VetdiffError`,
 * only when there can be no review: bad input, broken settings, a half-configured model, or an abort.
 */
export async function review(options: ReviewOptions = {}): Promise<Review> {
  const { prepareJob, runReview, skipReview } = await loadPipeline();
  if (options.sandboxOnly && !inSandbox()) {
    return skipReview(options.change?.kind ?? "staged", NO_SANDBOX, options.onEvent);
  }
  return withWorkspace(options, isPatch(options), async (workspace, syntax) => {
    const [{ afterwards, ...job }, saveTo] = await Promise.all([
      prepareJob(workspace, options, "review", syntax),
      options.store === false ? null : openReviewStore(workspace),
    ]);
    const result = await runReview({ ...job, saveTo: saveTo ?? undefined });
    if (saveTo) await afterwards?.(result);
    return result;
  });
}

/** The messages that `review` would send with the same options. It needs no key and sends nothing. */
export async function preview(options: ReviewOptions = {}): Promise<Preview> {
  const { prepareJob, previewReview } = await loadPipeline();
  if (options.sandboxOnly && !inSandbox()) return { requests: [], notices: [], hint: NO_SANDBOX };
  return withWorkspace(options, isPatch(options), async (workspace, syntax) =>
    previewReview(await prepareJob(workspace, options, "preview", syntax)),
  );
}

/** Loaded on demand, so that a program that only takes snapshots does not pay for it. */
export function loadPipeline(): Promise<typeof import("./pipeline.js")> {
  return import("./pipeline.js");
}

function isPatch(options: ReviewOptions): boolean {
  return options.change?.kind === "diff";
}

/** With `anywhere`, the work can do without a repository. */
export async function withWorkspace<T>(
  options: ReviewOptions,
  anywhere: boolean,
  work: (workspace: Workspace<Repository | null>, syntax: Syntax) => Promise<T>,
): Promise<T> {
  const syntax = (await loadPipeline()).createSyntax();
  try {
    checkOptions(options);
    return await (anywhere ? inFolder : inRepository)(options, (workspace) => work(workspace, syntax));
  } catch (cause) {
    const error = toVetdiffError(cause);
    options.onEvent?.({ type: "error", error: error.toJSON() });
    throw error;
  } finally {
    syntax.close();
  }
}
