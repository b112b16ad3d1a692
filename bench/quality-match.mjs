import { mergeIssues } from "@vetdiff/core";

/**
 * @typedef {import("./quality-data.mjs").Label} Label
 * @typedef {"file" | "side" | "line_start" | "line_end" | "title" | "rationale" | "recommendation"} Compared
 * @typedef {Pick<import("@vetdiff/core").Issue, Compared>} Issue
 */

/** As in AACR-Bench's own evaluator, lines that touch count as overlapping. */
const LINE_DISTANCE = 1;

/**
 * Pairs as many issues with labels as can be, each at most once: by place and meaning, and by place alone.
 * @param {Issue[]} issues
 * @param {Label[]} labels
 */
export function matchIssues(issues, labels) {
  return {
    matches: pairUp(issues, labels, (issue, label) => samePlace(issue, label) && sameMeaning(issue, label)),
    place_matches: pairUp(issues, labels, samePlace),
  };
}

/** @type {(issue: Issue, label: Label) => boolean} */
function samePlace({ file, side, line_start, line_end }, label) {
  if (file !== label.file || side !== label.side || line_start === null) return false;
  return Math.max(line_start - label.line_end, label.line_start - (line_end ?? line_start)) <= LINE_DISTANCE;
}

/** @type {(issue: Issue, label: Label) => boolean} */
function sameMeaning({ title, rationale, recommendation }, { note }) {
  // Some labels only name the fault, and others go on to the cure.
  return [rationale, `${rationale} ${recommendation}`].some(
    (text) => mergeIssues([{ title, rationale: text }, { rationale: note }]).length === 1,
  );
}

/**
 * An issue gives up its label when it can take another, so the order of the issues costs no match.
 * @param {Issue[]} issues
 * @param {Label[]} labels
 * @param {(issue: Issue, label: Label) => boolean} fits
 */
function pairUp(issues, labels, fits) {
  const choices = issues.map((issue) =>
    labels.flatMap((label, index) => (fits(issue, label) ? [index] : [])),
  );
  /** @type {Map<number, number>} */
  const holders = new Map();
  /** @type {(issue: number, tried: Set<number>) => boolean} */
  const place = (issue, tried) =>
    (choices[issue] ?? []).some((label) => {
      if (tried.has(label)) return false;
      tried.add(label);
      const holder = holders.get(label);
      if (holder !== undefined && !place(holder, tried)) return false;
      holders.set(label, issue);
      return true;
    });
  for (const issue of issues.keys()) place(issue, new Set());
  return [...holders].map(([label, issue]) => ({ issue, label })).sort((a, b) => a.issue - b.issue);
}
