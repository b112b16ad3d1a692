import { VetdiffError } from "@vetdiff/core";
import { fakeToken, modelIssue } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import type { FindingSource } from "../src/index.js";
import { createProject } from "./project.js";
import { answer, reviewWith } from "./review-with.js";

const changed = () =>
  createProject({ "pay.js": "export const fee = 1;\n" }).stage({
    "pay.js": "export const fee = 1;\ncharge(totl);\n",
  });
const UNDEFINED_NAME = { title: "totl is not defined", rationale: "The name totl is not defined anywhere." };

/** Stands in for one of a project's own commands: it reads the frozen tree, and reports by line. */
function linter(fields = {}): FindingSource {
  return {
    async *run({ files, text, anchor }) {
      for (const file of files) {
        const line = (await text(file, "new")).split("\n").findIndex((code) => code.includes("totl")) + 1;
        const issue = await anchor({
          ...UNDEFINED_NAME,
          origin: "check",
          source: "lint",
          severity: "high",
          category: "correctness",
          file: file.path,
          line,
          recommendation: "Spell it total.",
          replacement: "charge(total);",
          ...fields,
        });
        yield { issues: [issue], notices: ["The linter ran."] };
      }
    },
  };
}

test("an added source's issue is anchored, shown before the lenses start, and decides the verdict", async () => {
  const events = [];
  const onEvent = ({ type }) => type !== "progress" && events.push(type);
  const { result } = await reviewWith(changed(), undefined, { sources: [linter()], onEvent });
  expect(events).toEqual(["start", "notice", "issue", "lens_start", "lens_complete", "complete"]);
  expect(result).toMatchObject({
    verdict: "fail",
    notices: ["The linter ran."],
    coverage: [{ file: "pay.js", status: "reviewed" }],
    issues: [
      {
        id: "lint_correctness_1",
        line_start: 2,
        quote: "charge(totl);",
        suggested_patch: expect.stringContaining("-charge(totl);\n+charge(total);\n"),
      },
    ],
  });
});

test("it is merged with a lens's report of the same fault", async () => {
  const script = () => answer([modelIssue({ ...UNDEFINED_NAME, file: "pay.js", quote: "charge(totl);" })]);
  const { result } = await reviewWith(changed(), script, { sources: [linter()] });
  expect(result.issues).toMatchObject([{ sources: ["lint", "correctness"], merged: [{ origin: "lens" }] }]);
});

test("it is filtered, dismissed and redacted like any other", async () => {
  const run = async (fields, job) =>
    (await reviewWith(changed(), undefined, { sources: [linter(fields)], ...job })).result;
  expect(await run({ severity: "nit" }, { limits: { minSeverity: "low" } })).toMatchObject({
    verdict: "pass",
    suppressed: [{ reason: "filtered" }],
  });
  const [{ fingerprint, rationale }] = (await run({ rationale: `It printed ${fakeToken()}` })).issues;
  expect(rationale).toBe("It printed [REDACTED:github-token]");
  expect(await run({}, { rules: { dismissals: [{ fingerprint, reason: "A global" }] } })).toMatchObject({
    verdict: "pass",
    suppressed: [{ reason: "dismissed", detail: "A global" }],
  });
});

test("its unfinished work makes the review incomplete, and its usage is added to the lenses'", async () => {
  const error = new VetdiffError("CHECK_FAILED", "It timed out.", { hint: "Give it longer." });
  const slow: FindingSource = {
    async *run({ files }) {
      yield {
        coverage: [{ status: "failed", files: files.map(({ path }) => path), step: "tests", error }],
        usage: { requests: 2, input_tokens: 0, output_tokens: 7, cached_files: 0 },
      };
    },
  };
  expect((await reviewWith(changed(), undefined, { sources: [slow] })).result).toMatchObject({
    verdict: "incomplete",
    coverage: [{ status: "failed", reason: "tests: It timed out. (CHECK_FAILED)" }],
    error: { code: "CHECK_FAILED" },
    usage: { requests: 3, output_tokens: 57 },
  });
});

test("a source that throws gives no verdict", async () => {
  await expect(reviewWith(changed(), undefined, { sources: [linter({ file: "ghost.js" })] })).rejects.toThrow(
    '"ghost.js", which is not in the change',
  );
});

test("a lens's issues are sent while another lens is still running", async () => {
  let release: () => void;
  const firstEnded = new Promise<void>((resolve) => {
    release = resolve;
  });
  const script = async ({ prompt }) => {
    if (prompt.includes("the correctness lens")) return firstEnded.then(() => answer([]));
    return answer([modelIssue({ file: "pay.js", quote: "charge(totl);" })]);
  };
  const events = [];
  const onEvent = ({ type, lens }) => {
    if (type === "issue" || type === "lens_complete") events.push(lens ?? type);
    if (type === "lens_complete") release();
  };
  await reviewWith(changed(), script, { lenses: ["correctness", "security"], onEvent });
  expect(events).toEqual(["issue", "security", "correctness"]);
});

test("a notice is sent and listed once, and a listener that throws costs nothing", async () => {
  const sent = [];
  const onEvent = ({ type, message }) => {
    if (type === "notice") sent.push(message);
    throw new Error("Broken");
  };
  const job = { sources: [linter(), linter()], notices: ["From the host."], onEvent };
  expect((await reviewWith(changed(), undefined, job)).result.notices).toEqual([
    "From the host.",
    "The linter ran.",
    "The onEvent listener threw: Error: Broken",
  ]);
  expect(sent).toEqual(["The linter ran."]);
});
