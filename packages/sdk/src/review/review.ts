import type { Preview, Review, ReviewStore } from "@vetdiff/core";
import { toVetdiffError } from "@vetdiff/core";
import type { Repository } from "@vetdiff/git-adapters";

import { openReviewStore } from "../review-store.js";
import { inFolder, inRepository, type Workspace } from "../workspace.js";
import { checkOptions, type ReviewOptions } from "./options.js";
import type { Overrides } from "./prepare-job.js";

type AnyWorkspace = Workspace<Repository | null>;

export interface HostOverrides extends Overrides {
  /** Nobody is watching it, so a bare id on the command line does not refer to it. */
  background?: boolean;
  saveTo?: { store: ReviewStore; projectPath: string };
}

/** `review`, in a repository that is already open. */
export async function reviewIn(
  workspace: AnyWorkspace,
  options: ReviewOptions,
  host: HostOverrides = {},
): Promise<Review> {
  const { prepareJob, runReview } = await loadPipeline();
  const [{ afterwards, ...job }, saveTo] = await Promise.all([
    prepareJob(workspace, options, "review", host),
    options.store === false ? null : (host.saveTo ?? openReviewStore(workspace)),
  ]);
  const result = await runReview({ ...job, saveTo: saveTo ?? undefined, background: host.background });
  if (saveTo) await afterwards?.(result);
  return result;
}

export async function previewIn(
  workspace: AnyWorkspace,
  options: ReviewOptions,
  host?: Overrides,
): Promise<Preview> {
  const { prepareJob, previewReview } = await loadPipeline();
  return previewReview(await prepareJob(workspace, options, "preview", host));
}

/** Loaded on demand, so that a program that only takes snapshots does not pay for it. */
export function loadPipeline(): Promise<typeof import("./pipeline.js")> {
  return import("./pipeline.js");
}

/** With `anywhere`, the work can do without a repository. */
export async function withWorkspace<T>(
  options: ReviewOptions,
  anywhere: boolean,
  work: (workspace: AnyWorkspace) => Promise<T>,
): Promise<T> {
  try {
    checkOptions(options);
    return await (anywhere ? inFolder : inRepository)(options, work);
  } catch (cause) {
    const error = toVetdiffError(cause);
    options.onEvent?.({ type: "error", error: error.toJSON() });
    throw error;
  }
}
