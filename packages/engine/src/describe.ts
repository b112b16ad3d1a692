import {
  type DiffLine,
  type FileCoverage,
  type Issue,
  isAtLeast,
  type ReviewPlan,
  type Severity,
  type SuppressedIssue,
} from "@vetdiff/core";
import { plural } from "@vetdiff/utils";
import type { Selection } from "./change/select.js";
import { describeUnplaced } from "./issues/unplaced.js";
import type { ReviewJob } from "./job.js";
import { cachedFiles, type LensRun } from "./model/run-lenses.js";

/** The request summary that a review starts with. */
export function describePlan(job: ReviewJob, selection: Selection, run: LensRun | null): ReviewPlan {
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
    requests: run?.plans.flatMap(({ requests }) => requests).length ?? 0,
    cached_files: cachedFiles(run?.plans ?? []),
    context: {
      files: run?.prompter.project.files ?? [],
      omitted: run?.prompter.project.omitted ?? [],
      bytes: Buffer.byteLength(run?.prompter.project.text ?? ""),
      user_context: run !== null && Boolean(job.rules.userContext),
      code: Boolean(run?.prompter.code) && job.limits.maxCodeContextBytes > 0,
    },
  };
}

const MAX_NAMED_UNANCHORED = 5;

/** Names the blocking issues that have no place, which the list of issues cannot show. */
export function describeUnanchored(suppressed: readonly SuppressedIssue[], failOn: Severity): string[] {
  const grave = suppressed.filter(
    ({ reason, severity }) => reason === "unanchored" && isAtLeast(severity, failOn),
  );
  const named = grave
    .slice(0, MAX_NAMED_UNANCHORED)
    .map((issue) => `${describeUnplaced(issue)} Its fingerprint is ${issue.fingerprint.slice(0, 8)}.`);
  const more = grave.length - named.length;
  return more > 0 ? [...named, `The same goes for ${plural(more, "more issue")}.`] : named;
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
