import { CATEGORIES } from "@vetdiff/core";
import { modelIssue } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { createProject } from "./project.js";
import { answer, failure, lines, reviewWith, statuses } from "./review-with.js";

const oneFile = () => createProject({ "a.ts": "one();\n" }).stage({ "a.ts": "one();\ntwo();\n" });
const fourFiles = () =>
  createProject({}).stage(
    Object.fromEntries([1, 2, 3, 4].map((n) => [`f${n}.ts`, lines(300, (line) => `call${n}(${line});`)])),
  );
const oneFileEach = { maxRequestBytes: 6000 };
const reportEach = ({ prompt }) => {
  const n = /File: f(\d)/.exec(prompt)[1];
  return answer([modelIssue({ file: `f${n}.ts`, quote: `call${n}(7);`, severity: "low" })]);
};
const tooLong = failure("PROMPT_TOO_LONG");
const threeOfFour = { "f1.ts": "reviewed", "f2.ts": "reviewed", "f3.ts": "reviewed", "f4.ts": "failed" };

test("when the fourth request fails, its file is failed and the other issues are kept", async () => {
  const script = (request) => (request.prompt.includes("call4(") ? failure() : reportEach(request));
  const { result } = await reviewWith(fourFiles(), script, { limits: oneFileEach });
  expect([result.verdict, result.error.code, result.issues.length]).toEqual(["incomplete", "MODEL_ERROR", 3]);
  expect(statuses(result)).toEqual(threeOfFour);
});

test("a request that would pass the token budget is not sent", async () => {
  const project = fourFiles();
  const { usage } = (await reviewWith(project, reportEach, { limits: oneFileEach, cache: undefined })).result;
  const maxTokens = Math.floor((usage.input_tokens + usage.output_tokens) * 0.95);
  const { result, requests } = await reviewWith(project, reportEach, {
    limits: { ...oneFileEach, maxTokens },
  });
  expect([result.verdict, result.error.code, result.issues.length]).toEqual([
    "incomplete",
    "TOKEN_BUDGET_EXCEEDED",
    3,
  ]);
  expect(statuses(result)).toEqual(threeOfFour);
  expect(requests).toHaveLength(3);
  expect(result.usage.input_tokens + result.usage.output_tokens).toBeLessThanOrEqual(maxTokens);
});

test("prose in place of an answer is incomplete after three tries", async () => {
  const { result, requests } = await reviewWith(oneFile(), () => ({ text: "I cannot help with that." }));
  expect([result.verdict, requests.length, result.usage.requests]).toEqual(["incomplete", 3, 3]);
  expect(result.coverage[0].reason).toContain("I cannot help with that.");
});

test("a prompt that is too long is split until it fits", async () => {
  const seen = [];
  const script = ({ prompt }) => {
    const calls = prompt.match(/call\d\(\d+\)/g);
    if (calls.length > 200) return tooLong;
    seen.push(...calls);
    return answer([]);
  };
  expect((await reviewWith(fourFiles(), script)).result.verdict).toBe("pass");
  expect([seen.length, new Set(seen).size]).toEqual([1200, 1200]);
});

test("project context that the model has no room for is dropped, with a notice", async () => {
  const project = createProject({ "notes.md": "filler ".repeat(3000) }).stage({ "a.ts": "x\n" });
  const script = ({ prompt }) => (prompt.includes("filler") ? tooLong : answer([]));
  const { result } = await reviewWith(project, script, { limits: { projectContext: ["*.md"] } });
  expect([result.verdict, result.notices]).toEqual([
    "pass",
    [expect.stringContaining("context and the tools were left out")],
  ]);
});

test.each([
  ["has no room for anything", tooLong, "PROMPT_TOO_LONG"],
  ["is always cut off", { text: '{"issues": []}', stopped: "cut_off" }, "MODEL_ERROR"],
  ["refuses", { text: "No.", stopped: "refused" }, "MODEL_ERROR"],
])("a model that %s ends incomplete after a few requests", async (_, reply, code) => {
  const { result, requests } = await reviewWith(fourFiles(), () => reply);
  expect([result.verdict, result.error.code]).toEqual(["incomplete", code]);
  expect(new Set(Object.values(statuses(result)))).toEqual(new Set(["failed"]));
  expect(requests.length).toBeLessThanOrEqual(8);
});

test("lenses run together, but no more than the limit", async () => {
  const waiting = [];
  let most = 0;
  const script = async (_, index) => {
    await new Promise((release) => {
      most = Math.max(most, waiting.push(release));
      if (waiting.length === 3 || index === 6) for (const go of waiting.splice(0)) go();
    });
    return answer([]);
  };
  const { result } = await reviewWith(oneFile(), script, { lenses: CATEGORIES, limits: { concurrency: 3 } });
  expect([most, result.usage.requests, result.lenses.length]).toEqual([3, 7, 7]);
});

test("events come in order and end with the review", async () => {
  const events = [];
  const script = () => answer([modelIssue({ file: "a.ts", quote: "two();" })]);
  const { result } = await reviewWith(oneFile(), script, { onEvent: (event) => events.push(event) });
  const types = events.map(({ type }) => type).filter((type) => type !== "progress");
  expect(types).toEqual(["start", "lens_start", "issue", "lens_complete", "complete"]);
  expect(events.at(-1).review).toEqual(result);
});

test("aborting stops a review whose model never answers", async () => {
  const stop = new AbortController();
  const complete = () => new Promise(() => stop.abort());
  const pending = reviewWith(oneFile(), undefined, {
    model: { id: "deaf", complete },
    signal: stop.signal,
  });
  await expect(pending).rejects.toMatchObject({ code: "ABORTED" });
});

test("when one of several refuting requests fails, no issue is refuted, as the notice says", async () => {
  const project = createProject({ "guard.js": "check(call);\n" }).stage({
    "a.js": lines(21, (n) => `call(${n});`),
  });
  const issues = Array.from({ length: 21 }, (_, n) => modelIssue({ file: "a.js", quote: `call(${n});` }));
  const verdicts = [{ issue: 1, refuted: true, reason: "Checked.", file: "guard.js", quote: "check(call);" }];
  const refutedWith = async (last) => {
    const replies = [answer(issues), answer([]), { text: JSON.stringify({ verdicts }) }, last];
    const job = { limits: { effort: "high" }, cache: undefined };
    return (await reviewWith(project, (_, index) => replies[index], job)).result;
  };
  expect((await refutedWith({ text: '{"verdicts": []}' })).suppressed).toMatchObject([{ reason: "refuted" }]);
  expect(await refutedWith(failure())).toMatchObject({
    suppressed: [],
    notices: [expect.stringContaining("all stand")],
  });
});
