import { expect, test } from "vitest";
import { review, savedReview } from "../src/index.js";

const PASSED = {
  format: 1,
  id: "20260131-094500-a1b2c3",
  created_at: "2026-01-31T09:45:00.000Z",
  ...{ verdict: "pass", summary: "Fine", model: null, issues: [], suppressed: [], coverage: [] },
  usage: { requests: 1, input_tokens: 10.5, output_tokens: 0, cached_files: 0 },
  ...{ fail_on: "high", change: { kind: "staged", label: "staged" }, branch: null, commit: null },
  ...{ objective: null, profile: null, lenses: [], notices: [] },
};

test("accepts keys that a later release adds", () => {
  expect(review.parse({ ...PASSED, later: true })).toEqual(PASSED);
});

test("a saved review also needs its project and its diff", () => {
  const paths = savedReview.safeParse(PASSED).error?.issues.map(({ path }) => path.join("."));
  expect(paths).toEqual(["project_path", "diff"]);
});

test.each([
  ["format", { format: 2 }],
  ["verdict", { verdict: "passed" }],
  ["created_at", { created_at: "yesterday" }],
  ["usage.requests", { usage: { ...PASSED.usage, requests: -1 } }],
  ["issues.0.severity", { issues: [{}] }],
])("names a wrong %s", (path, wrong) => {
  expect(review.safeParse({ ...PASSED, ...wrong }).error?.issues[0]?.path.join(".")).toBe(path);
});
