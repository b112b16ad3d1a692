import { expect, test } from "vitest";
import { computeVerdict, type FileCoverage, type Severity } from "../src/index.js";

test.each<[Severity[], FileCoverage["status"][], string]>([
  [[], [], "skipped"],
  [[], ["excluded"], "skipped"],
  [["low"], ["excluded", "reviewed"], "pass"],
  [[], ["checked"], "pass"],
  [["low"], ["reviewed", "failed"], "incomplete"],
  [["low", "medium"], ["reviewed", "failed"], "fail"],
  [["blocker"], ["excluded"], "fail"],
])("failing on medium, issues %j and files %j give %s", (severities, statuses, verdict) => {
  const coverage = statuses.map((status) => ({ file: status, status }));
  expect(
    computeVerdict(
      severities.map((severity) => ({ severity })),
      coverage,
      "medium",
    ),
  ).toBe(verdict);
});
