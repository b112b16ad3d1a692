import { makeVisible } from "@vetdiff/core";
import { formatError, formatIssue, formatPreview, formatReview } from "@vetdiff/reporters";
import type { JobReport } from "./jobs/worker.js";
import type { UpdateResult } from "./push/model.js";

interface Style {
  color?: boolean;
  width?: number;
  verbose?: boolean;
}

/** One update of a push as text, which ends in a newline. */
export function formatUpdate(
  { ref, outcome, detail, reviews, preview, error }: UpdateResult,
  style: Style = {},
): string {
  const heading = makeVisible(`${ref}: ${outcome.replace("-", " ")}${detail ? ` (${detail})` : ""}\n`);
  const isErrorInReview = reviews.some((review) => review.error);
  return [
    heading,
    ...formatReviews(reviews, style),
    ...(preview ? [formatPreview(preview, style)] : []),
    ...(error && !isErrorInReview ? [formatError(error, style)] : []),
  ].join("\n");
}

export function formatJob({ status, orphaned, dir, log, reviews }: JobReport, style: Style = {}): string {
  const state = orphaned ? "its worker died; the next push runs it again" : status.state;
  const rows = [
    ["Job", status.key],
    ["Of", status.label],
    ["State", state + (status.verdict ? `, ${status.verdict}` : "")],
    ["Attempts", String(status.attempts)],
    ["Folder", dir],
    ["Review", status.review?.path],
  ].flatMap(([name = "", value]) => (value ? `${name.padEnd(10)}${value}\n` : []));
  return [
    makeVisible(rows.join("")),
    ...(log.length > 0 ? [`${log.slice(-20).join("\n")}\n`] : []),
    ...formatReviews(reviews, style),
    ...(status.error && reviews.length === 0 ? [formatError(status.error, style)] : []),
  ].join("\n");
}

/** A job that an earlier release finished has a further review for each commit with a secret. */
function formatReviews(reviews: UpdateResult["reviews"], style: Style): string[] {
  return reviews.flatMap((review, index) => {
    // A verdict of "passed" or "skipped" would mislead above a secret in the history.
    if (reviews.length > 1 && ["pass", "skipped"].includes(review.verdict))
      return review.issues.map((issue) => formatIssue(issue, style));
    const text = formatReview(review, { ...style, format: "text" });
    return index === 0
      ? text
      : `In the commit ${review.commit?.slice(0, 12)}, which stays in the history:\n\n${text}`;
  });
}
