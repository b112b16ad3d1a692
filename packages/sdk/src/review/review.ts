import { type Preview, type Review, type ReviewStore, toVetdiffError } from "@vetdiff/core";
import type { Repository } from "@vetdiff/git-adapters";
import type { Syntax } from "@vetdiff/syntax";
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
export function reviewIn(
  workspace: AnyWorkspace,
  options: ReviewOptions,
  host: HostOverrides = {},
): Promise<Review> {
  return withSyntax(async (syntax, { prepareJob, runReview }) => {
    const [{ afterwards, ...job }, saveTo] = await Promise.all([
      prepareJob(workspace, options, "review", syntax, host),
      options.store === false ? null : (host.saveTo ?? openReviewStore(workspace)),
    ]);
    const result = await runReview({ ...job, saveTo: saveTo ?? undefined, background: host.background });
    if (saveTo) await afterwards?.(result);
    return result;
  });
}

export function previewIn(
  workspace: AnyWorkspace,
  options: ReviewOptions,
  host?: Overrides,
): Promise<Preview> {
  return withSyntax(async (syntax, { prepareJob, previewReview }) =>
    previewReview(await prepareJob(workspace, options, "preview", syntax, host)),
  );
}

/** Loaded on demand, so that a program that only takes snapshots does not pay for it. */
export function loadPipeline(): Promise<typeof import("./pipeline.js")> {
  return import("./pipeline.js");
}

export async function withSyntax<T>(
  work: (syntax: Syntax, pipeline: typeof import("./pipeline.js")) => Promise<T>,
): Promise<T> {
  const pipeline = await loadPipeline();
  const syntax = pipeline.createSyntax();
  try {
    return await work(syntax, pipeline);
  } finally {
    syntax.close();
  }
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
