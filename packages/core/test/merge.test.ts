import { expect, test } from "vitest";
import { computeVerdict, mergeIssues } from "../src/index.js";

const at = (title, rationale, fields = {}) => ({
  file: "a.ts",
  side: "new",
  line_start: 4,
  line_end: 4,
  title,
  rationale,
  ...fields,
});
const injection = at(
  "SQL injection in findUser",
  "The name is interpolated into the query without escaping.",
);
const reworded = at(
  "Unescaped name reaches the SQL query",
  "findUser interpolates it, which allows injecting SQL.",
);
const leak = at("The connection is never closed", "An exception skips release, and the pool runs dry.");

test("one issue in different words merges, and another on its line stays apart", () => {
  expect(mergeIssues([injection, leak, reworded])).toEqual([[injection, reworded], [leak]]);
});

test.each([
  ["file", { file: "b.ts" }],
  ["line", { line_start: 40, line_end: 41 }],
])("the same words about another %s are another issue", (_, fields) => {
  expect(mergeIssues([injection, { ...injection, ...fields }])).toHaveLength(2);
});

test("two findings of checks never merge, not even through a third issue", () => {
  const check = { ...injection, origin: "check" };
  expect(mergeIssues([check, injection, { ...check }]).map((group) => group.length)).toEqual([2, 1]);
});

test.each([
  [["high"], ["reviewed"], "fail"],
  [["medium"], ["reviewed", "excluded"], "pass"],
  [["blocker"], ["failed"], "fail"],
  [["nit"], ["reviewed", "failed"], "incomplete"],
  [[], ["checked"], "pass"],
  [[], ["excluded"], "skipped"],
  [["blocker"], ["excluded"], "fail"],
  [[], [], "skipped"],
])("issues %j over files %j give %s", (severities, statuses, verdict) => {
  const issues = severities.map((severity) => ({ severity }));
  expect(
    computeVerdict(
      issues,
      statuses.map((status) => ({ file: "a", status })),
      "high",
    ),
  ).toBe(verdict);
});
