import type { Usage } from "@vetdiff/core";
import type { Claim, Recheck } from "@vetdiff/engine";
import type { Workspace } from "../workspace.js";
import type { ReviewOptions } from "./options.js";
import type { Overrides } from "./prepare-job.js";
import { loadPipeline } from "./review.js";

/** Asks whether the change fixes issues that were raised before it. `spent` counts against the budget. */
export async function recheckIn(
  workspace: Workspace,
  options: ReviewOptions,
  host: Overrides,
  { claims, spent }: { claims: readonly Claim[]; spent: Usage },
): Promise<Recheck> {
  const { prepareJob, runRecheck } = await loadPipeline();
  const job = await prepareJob(workspace, options, "review", host);
  return job.model ? runRecheck(job, job.model, claims, spent) : { proofs: [], usage: spent };
}
