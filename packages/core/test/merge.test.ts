import fc from "fast-check";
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

test("one issue quoted on neighbouring lines merges", () => {
  expect(mergeIssues([injection, { ...reworded, line_start: 6, line_end: 6 }])).toHaveLength(1);
});

test("one issue on each side of an edit merges, also when earlier edits have shifted the lines", () => {
  const frame = (...lines) => ({ line_start: 1, lines });
  const now = {
    ...injection,
    frame: frame("function findUser(name) {", "query(name);", "return rows;", "}"),
  };
  const old = { ...reworded, side: "old", line_start: 90, line_end: 90 };
  const before = frame("function findUser(name) {", "query(escape(name));", "return rows;", "}");
  const elsewhere = frame("function findTeam(name) {", "query(escape(name));", "return rows;", "}");
  expect(mergeIssues([injection, { ...reworded, side: "old" }])).toHaveLength(1);
  expect(mergeIssues([now, { ...old, frame: before }])).toHaveLength(1);
  expect(mergeIssues([now, { ...old, frame: elsewhere }])).toHaveLength(2);
});

test("an issue about the whole file does not join two distant ones", () => {
  const lines = [4, null, 400].map((line) => ({ ...injection, line_start: line, line_end: line }));
  expect(mergeIssues(lines)).toHaveLength(2);
});

test.each([
  ["userId", "orderId", (name) => at(`${name} may be null`, "It is dereferenced without a check.")],
  ["a", "b", (name) => at("Null dereference", `\`${name}\` is read without a check.`)],
  ["name", "email", (name) => at("Null dereference", `Nothing checks user.${name} first.`)],
  ["foo", "bar", (name) => at(`Unused variable ${name}`, "")],
  ["width", "height", (name) => at(`${name} is not validated`, `A negative ${name} crashes the layout.`)],
  ["width", "height", (name) => at(`${name} is not validated`, "", { quote: "resize(width, height);" })],
])("the same words about %s and about %s are two issues", (one, other, about) => {
  expect(mergeIssues([about(one), about(other), about(one)]).map((group) => group.length)).toEqual([2, 1]);
});

test("issues in a language without spaces merge by meaning", () => {
  const issues = ["用户名未转义导致注入", "连接从未关闭", "未转义的用户名造成注入"].map((title) =>
    at(title, ""),
  );
  expect(mergeIssues(issues)).toEqual([[issues[0], issues[2]], [issues[1]]]);
});

test("issues without words stay apart", () => {
  expect(mergeIssues([{}, {}, at("", "")])).toHaveLength(3);
  expect(mergeIssues([])).toEqual([]);
});

test("the groups do not depend on the order of the input", () => {
  const words = fc.subarray(["null", "lock", "race", "leak", "query", "cache"], { minLength: 1 });
  const issue = fc.record({
    title: words.map((chosen) => chosen.join(" ")),
    line_start: fc.option(fc.integer({ min: 1, max: 9 })),
    origin: fc.constantFrom("lens", "lens", "check"),
  });
  const groups = (issues) =>
    mergeIssues(issues)
      .map((group) => String(group.map((member) => JSON.stringify(member)).sort()))
      .sort();
  fc.assert(
    fc.property(fc.array(issue, { maxLength: 30 }), (issues) => {
      expect(groups(issues.toReversed())).toEqual(groups(issues));
      expect(mergeIssues(issues).flat()).toHaveLength(issues.length);
    }),
    { seed: 1 },
  );
});

test("2,000 issues on one line fall into their groups", () => {
  const issues = Array.from({ length: 2000 }, (_, n) => ({ ...[injection, leak, reworded, leak][n % 4] }));
  expect(mergeIssues(issues).map((group) => group.length)).toEqual([1000, 1000]);
  // Beyond that they are compared in runs, and none is lost.
  expect(
    mergeIssues([...issues, { ...leak, line_start: 5, line_end: 5 }]).map((group) => group.length),
  ).toEqual([1000, 1000, 1]);
});

test("a model's issue joins the check's finding on its own line", () => {
  const checks = [3, 4, 5].map((line) => ({
    ...injection,
    origin: "check",
    line_start: line,
    line_end: line,
  }));
  expect(mergeIssues([...checks, reworded])).toEqual([[checks[0]], [checks[1], reworded], [checks[2]]]);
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
