import {
  type Change,
  type Drilldown,
  type Issue,
  isVetdiffError,
  parseDiff,
  type SavedReview,
  VetdiffError,
} from "@vetdiff/core";
import { runDrilldown } from "@vetdiff/engine";
import type { Repository } from "@vetdiff/git-adapters";
import { findIssue } from "./find-issue.js";
import type { ReviewOptions } from "./review/options.js";
import { prepareJob } from "./review/prepare-job.js";
import { withWorkspace } from "./review/review.js";
import { openReviewStore } from "./review-store.js";

export interface DrilldownOptions
  extends Pick<ReviewOptions, "cwd" | "env" | "signal" | "model" | "settings" | "onEvent"> {
  /** The start of a fingerprint, `<review>/<id>`, or an id in the latest review. */
  issue: string;
}

export interface DrilldownResult {
  /** The id of the review that it is saved with. */
  review: string;
  issue: Issue;
  drilldown: Drilldown;
}

/**
 * Explains one issue in depth, and saves that with its review. One that is saved is given again with no
 * request, unless the setting `cache` is false.
 */
export function drilldown(options: DrilldownOptions): Promise<DrilldownResult> {
  return withWorkspace(options, true, async (workspace, syntax) => {
    const { review, issue } = await findIssue(workspace, options.issue);
    if (issue.drilldown && options.settings?.cache !== false)
      return { review: review.id, issue, drilldown: issue.drilldown };

    const asked = { ...options, requireModel: true, objective: review.objective ?? undefined };
    const job = await prepareJob(workspace, asked, "review", syntax, async () => ({
      change: await changeOf(review, workspace.repository),
    }));
    if (!job.model)
      throw new VetdiffError("API_KEY_MISSING", "A drilldown needs a model.", {
        hint: "Run `vetdiff doctor`.",
      });
    const explained = { ...issue, drilldown: await runDrilldown(job, job.model, issue) };

    // Read again, since another drilldown may have been saved meanwhile.
    const store = (await openReviewStore(workspace))?.store;
    const latest = (await store?.get(review.id)) ?? review;
    const update = <T extends Issue>(other: T): T =>
      other.id === issue.id ? { ...other, drilldown: explained.drilldown } : other;
    await store?.save({
      ...latest,
      issues: latest.issues.map(update),
      suppressed: latest.suppressed.map(update),
    });
    return { review: review.id, issue: explained, drilldown: explained.drilldown };
  });
}

/** The saved diff, with the trees that come nearest to those that were reviewed, which are not kept. */
async function changeOf(review: SavedReview, repository: Repository | null): Promise<Change> {
  const { diff, branch, commit } = review;
  const treesOf = async (spec: Parameters<Repository["change"]>[0], withFiles = false) => {
    const change = await repository?.change(spec, { select: () => withFiles }).catch((error: unknown) => {
      if (isVetdiffError(error, "UNKNOWN_REF") || isVetdiffError(error, "NO_WORK_TREE")) return null;
      throw error;
    });
    return change?.trees ?? null;
  };
  const patched = await treesOf({ kind: "diff", diff }, true);
  const isCommitted = ["base", "range"].includes(review.change.kind) && commit !== null;
  const committed = isCommitted ? await treesOf({ kind: "range", old: commit, new: commit }) : null;
  const trees = committed
    ? { old: patched?.old ?? committed.old, new: committed.new }
    : (patched ?? (await treesOf({ kind: "all" })));
  return {
    kind: "diff",
    label: review.change.label,
    files: parseDiff(diff),
    trees,
    branch,
    commit,
    messages: [],
  };
}
