/** @typedef {import("./quality-run.mjs").Scored} Scored */

/**
 * Sums over all pull requests. An incomplete review keeps all its labels, so failing costs recall.
 * @param {Scored[]} reviews
 * @param {number} skipped
 */
export function totalsOf(reviews, skipped) {
  /** @type {(of: (review: Scored) => number) => number} */
  const sum = (of) => reviews.reduce((total, review) => total + of(review), 0);
  const issues = sum((review) => review.issues.length);
  const labels = sum((review) => review.labels.length);
  /** @param {number} matched */
  const scores = (matched) => ({
    matched,
    precision: matched / (issues || 1),
    recall: matched / (labels || 1),
    f1: (2 * matched) / (issues + labels || 1),
  });
  return {
    reviewed: reviews.length,
    incomplete: sum((review) => Number(review.incomplete !== null)),
    skipped,
    issues,
    labels,
    ...scores(sum((review) => review.matches.length)),
    by_place: scores(sum((review) => review.place_matches.length)),
    requests: sum(({ usage }) => usage.requests),
    input_tokens: sum(({ usage }) => usage.input_tokens),
    output_tokens: sum(({ usage }) => usage.output_tokens),
  };
}

/** @param {ReturnType<typeof totalsOf>} totals */
export function formatTotals(totals) {
  const percent = (/** @type {number} */ share) => `${(share * 100).toFixed(1)}%`;
  /** @param {typeof totals.by_place} scores */
  const row = ({ matched, precision, recall, f1 }) =>
    `${matched} matched, precision ${percent(precision)}, recall ${percent(recall)}, F1 ${percent(f1)}`;
  const each = Math.round((totals.input_tokens + totals.output_tokens) / (totals.reviewed || 1));
  return [
    `Pull requests:      ${totals.reviewed} reviewed (${totals.incomplete} incomplete), ${totals.skipped} skipped`,
    `Issues:             ${totals.issues} reported, ${totals.labels} labelled`,
    `Place and meaning:  ${row(totals)}`,
    `Place alone:        ${row(totals.by_place)}`,
    `Tokens:             ${totals.input_tokens} in, ${totals.output_tokens} out, ${each} a review`,
    "",
    "Meaning is judged by shared words. AACR-Bench asks a model, so its published scores are not comparable.",
  ].join("\n");
}
