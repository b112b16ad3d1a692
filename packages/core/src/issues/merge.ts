import type { Issue } from "./model.js";
import { similarity, stemsOf } from "./wording.js";

/** What merging reads of an issue. Whatever is absent counts as unknown. */
export type Mergeable = Partial<
  Pick<Issue, "title" | "rationale" | "file" | "side" | "line_start" | "line_end" | "origin">
>;

const SAME_MEANING = 0.35;

/**
 * Groups issues that say the same thing about the same place. Every issue is in exactly one group, and
 * groups and their members keep the given order.
 */
export function mergeIssues<T extends Mergeable>(issues: readonly T[]): T[][] {
  const stems = issues.map((issue) => stemsOf(`${issue.title ?? ""} ${issue.rationale ?? ""}`));
  const scores = issues.map(() => new Map<number, number>());
  const pairs: { a: number; b: number; score: number }[] = [];
  issues.forEach((issue, a) => {
    if (issue.origin === "check") return;
    issues.forEach((other, b) => {
      // Each finding of a check is a fact of its own, so two of them never get a score.
      if ((b <= a && other.origin !== "check") || !samePlace(issue, other)) return;
      const score = similarity(stems[a] ?? new Set(), stems[b] ?? new Set());
      scores[a]?.set(b, score);
      scores[b]?.set(a, score);
      if (score >= SAME_MEANING) pairs.push({ a, b, score });
    });
  });

  const groupOf = issues.map((_, index) => [index]);
  for (const { a, b } of pairs.sort((x, y) => y.score - x.score)) {
    const [left = [], right = []] = [groupOf[a], groupOf[b]];
    if (left === right) continue;
    // The mean over all pairs keeps a chain of near misses from joining unlike issues.
    const links = left.flatMap((x) => right.map((y) => scores[x]?.get(y) ?? -Infinity));
    if (links.reduce((sum, score) => sum + score, 0) < SAME_MEANING * links.length) continue;
    const joined = [...left, ...right].sort((x, y) => x - y);
    for (const member of joined) groupOf[member] = joined;
  }
  return [...new Set(groupOf)].map((group) => group.flatMap((index) => issues[index] ?? []));
}

function samePlace(a: Mergeable, b: Mergeable): boolean {
  if (a.file !== b.file) return false;
  if (a.line_start == null || b.line_start == null) return true;
  const overlap =
    a.line_start <= (b.line_end ?? b.line_start) && b.line_start <= (a.line_end ?? a.line_start);
  return overlap && (a.side ?? "new") === (b.side ?? "new");
}
