import {
  compareIssues,
  type Issue,
  isAtLeast,
  mergeIssues,
  SEVERITIES,
  type SuppressedIssue,
} from "@vetdiff/core";
import { withDistinctFingerprints } from "../anchor/fingerprint.js";
import type { ReviewLimits } from "../job.js";

export interface Findings {
  issues: Issue[];
  suppressed: SuppressedIssue[];
}

/** Merges, filters and sorts what the checks and lenses found. Nothing is dropped. */
export function settle(found: Findings, limits: ReviewLimits): Findings {
  const merged = withDistinctFingerprints(
    mergeIssues(found.issues).flatMap(partTwins).flatMap(combine).sort(compareIssues),
  );
  const settled: Findings = { issues: [], suppressed: [...found.suppressed] };
  for (const issue of merged) {
    const detail = whyHidden(issue, limits);
    if (detail) settled.suppressed.push({ ...issue, reason: "filtered", detail });
    else settled.issues.push(issue);
  }
  settled.suppressed.sort(compareIssues);
  return settled;
}

/** Why a display filter hides the issue, or null. A blocking issue is never hidden. */
export function whyHidden(issue: Issue, { failOn, minSeverity, minConfidence }: ReviewLimits): string | null {
  if (isAtLeast(issue.severity, failOn)) return null;
  if (!isAtLeast(issue.severity, minSeverity)) return `Its severity is below ${minSeverity}.`;
  return issue.confidence < minConfidence ? `Its confidence is below ${minConfidence}.` : null;
}

/** What one lens reports on different lines are faults of one kind, and fixing one leaves the other. */
function partTwins(group: Issue[]): Issue[][] {
  const parts: Issue[][] = [];
  for (const issue of group) {
    const open = parts.filter((part) =>
      part.every((other) => other.sources[0] !== issue.sources[0] || overlap(other, issue)),
    );
    const home = open.find((part) => part.some((other) => overlap(other, issue))) ?? open[0];
    if (home) home.push(issue);
    else parts.push([issue]);
  }
  return parts;
}

/** An issue on a whole file, or on its other side, may be about the same lines. */
function overlap(a: Issue, b: Issue): boolean {
  if (a.side !== b.side || a.line_start === null || b.line_start === null) return true;
  return a.line_start <= (b.line_end ?? b.line_start) && b.line_start <= (a.line_end ?? a.line_start);
}

/** The gravest report speaks for its group, and the others go with it whole. */
function combine(group: Issue[]): Issue[] {
  const rank = (issue: Issue) => SEVERITIES.indexOf(issue.severity) * 2 + (issue.origin === "check" ? 0 : 1);
  const [lead, ...rest] = group.toSorted((a, b) => rank(a) - rank(b) || b.confidence - a.confidence);
  if (!lead || rest.length === 0) return group;
  return [
    {
      ...lead,
      suggested_patch: [lead, ...rest].find((issue) => issue.suggested_patch)?.suggested_patch ?? null,
      confidence: Math.max(...group.map((issue) => issue.confidence)),
      sources: [...new Set([lead, ...rest].flatMap((issue) => issue.sources))],
      merged: rest.map(({ id: _id, frame: _frame, ...report }) => report),
    },
  ];
}
