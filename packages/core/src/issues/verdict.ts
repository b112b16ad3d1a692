import type { FileCoverage, Verdict } from "../review.js";
import { type Issue, isAtLeast, SEVERITIES, type Severity } from "./model.js";

/** A blocking issue outranks an unread file, and nothing that went unread can pass. */
export function computeVerdict(
  issues: readonly Pick<Issue, "severity">[],
  coverage: readonly FileCoverage[],
  failOn: Severity,
): Verdict {
  if (issues.some((issue) => isAtLeast(issue.severity, failOn))) return "fail";
  if (coverage.some((file) => file.status === "failed")) return "incomplete";
  return coverage.every((file) => file.status === "excluded") ? "skipped" : "pass";
}

type Sortable = Pick<Issue, "severity" | "file" | "line_start" | "title">;

/** The most severe first, then by place. */
export function compareIssues(a: Sortable, b: Sortable): number {
  const byText = (x: string, y: string) => (x < y ? -1 : x > y ? 1 : 0);
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    byText(a.file, b.file) ||
    (a.line_start ?? 0) - (b.line_start ?? 0) ||
    byText(a.title, b.title)
  );
}
