import { createRepo } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { runExample } from "./run-example.js";

test("the demo fails the faulty edit and passes what is left after the reject, with no model", async () => {
  const env = { AI_REVIEW_MODEL: "half-configured" };
  const { code, stdout } = await runExample("../scripts/demo.mjs", createRepo(), { env });
  expect(stdout).toMatch(
    /\[REDACTED:[\s\S]*✗ FAILED[\s\S]*Rejected 1 hunk[\s\S]*✓ PASSED \(local checks only\)/,
  );
  expect(code).toBe(0);
});
