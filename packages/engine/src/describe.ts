import { type DiffLine, type FileCoverage, type Issue, plural, type ReviewPlan } from "@vetdiff/core";
import type { Selection } from "./change/select.js";
import type { ReviewJob } from "./job.js";
import type { RequestPlan } from "./model/plan.js";

/** The request summary that a review starts with. */
export function describePlan(job: ReviewJob, selection: Selection, requests: RequestPlan | null): ReviewPlan {
  const lines = selection.files.flatMap((file) => file.hunks).flatMap((hunk) => hunk.lines);
  const count = (kind: DiffLine["kind"]) => lines.filter((line) => line.kind === kind).length;
  return {
    change: { kind: job.change.kind, label: job.change.label },
    objective: job.objective ?? null,
    model: job.model?.id ?? null,
    lenses: job.model ? job.lenses.map((lens) => lens.id) : [],
    files: selection.files.length,
    excluded: selection.excluded.length,
    added_lines: count("added"),
    removed_lines: count("removed"),
    requests: (requests?.batches.length ?? 0) * job.lenses.length,
    context: {
      files: requests?.project.files ?? [],
      omitted: requests?.project.omitted ?? [],
      bytes: Buffer.byteLength(requests?.project.text ?? ""),
      user_context: requests !== null && Boolean(job.rules.userContext),
    },
  };
}

/** The summary of a review for which no model wrote one. */
export function describeOutcome(issues: readonly Issue[], coverage: readonly FileCoverage[]): string {
  if (coverage.length === 0) return "There is nothing to review.";
  const count = (status: FileCoverage["status"]) => coverage.filter((file) => file.status === status).length;
  if (count("excluded") === coverage.length && issues.length === 0) return "Every changed file is excluded.";
  const found = issues.length === 0 ? "no issues" : plural(issues.length, "issue");
  if (count("failed") > 0)
    return `${plural(count("failed"), "file")} could not be reviewed; ${found} found so far.`;
  return `Found ${found} in ${plural(coverage.length - count("excluded") || coverage.length, "file")}.`;
}
