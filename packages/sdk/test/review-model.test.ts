import { answer, completion, createRepo, modelIssue, startModel } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { preview, review } from "../src/index.js";
import { httpError, lines, reviewWith, statuses } from "./helpers.js";

const oneFile = () => createRepo({ "a.ts": "one();\n" }).stage({ "a.ts": "one();\ntwo();\n" });
const fourFiles = () =>
  createRepo({}).stage(
    Object.fromEntries([1, 2, 3, 4].map((n) => [`f${n}.ts`, lines(300, (line) => `call${n}(${line});`)])),
  );
const oneFileEach = { maxRequestBytes: 6000 };
const reportEach = ({ prompt }) => {
  const n = /File: f(\d)/.exec(prompt)[1];
  return answer([modelIssue({ file: `f${n}.ts`, quote: `call${n}(7);`, severity: "low" })]);
};
const tooLong = httpError(400, {
  code: "context_length_exceeded",
  message: "maximum context length is 10 tokens",
});
const threeOfFour = { "f1.ts": "reviewed", "f2.ts": "reviewed", "f3.ts": "reviewed", "f4.ts": "failed" };

test("when the fourth request fails, its file is failed and the other issues are kept", async () => {
  const script = (request) =>
    request.prompt.includes("call4(") ? httpError(400, { message: "No" }) : reportEach(request);
  const { result } = await reviewWith(fourFiles(), script, { settings: oneFileEach });
  expect([result.verdict, result.error.code, result.issues.length]).toEqual(["incomplete", "MODEL_ERROR", 3]);
  expect(statuses(result)).toEqual(threeOfFour);
});

test("a request that would pass the token budget is not sent", async () => {
  const repo = fourFiles();
  const { usage } = (await reviewWith(repo, reportEach, { settings: oneFileEach, store: false })).result;
  const maxTokens = Math.floor((usage.input_tokens + usage.output_tokens) * 0.95);
  const { result, requests } = await reviewWith(repo, reportEach, {
    settings: { ...oneFileEach, maxTokens },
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
  const { result, requests } = await reviewWith(oneFile(), () =>
    completion({ content: "I cannot help with that." }),
  );
  expect([result.verdict, requests.length, result.usage.requests]).toEqual(["incomplete", 3, 3]);
  expect(result.coverage[0].reason).toContain("I cannot help with that.");
});

test("a server that ignores functions gets there by another route", async () => {
  const script = ({ body }) => (body.response_format ? answer([]) : completion({ content: "Fine." }));
  expect((await reviewWith(oneFile(), script)).result.verdict).toBe("pass");
});

test("a bad key is not tried again, by any lens", async () => {
  const settings = { apiKey: "not-a-real-key", concurrency: 1 };
  const { result, requests } = await reviewWith(oneFile(), () => httpError(401, { message: "No" }), {
    profile: "strict",
    settings,
  });
  expect([result.verdict, result.error.code, requests.length]).toEqual(["incomplete", "API_KEY_INVALID", 1]);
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
  const repo = createRepo({ "notes.md": "filler ".repeat(3000) }).stage({ "a.ts": "x\n" });
  const script = ({ prompt }) => (prompt.includes("filler") ? tooLong : answer([]));
  const { result } = await reviewWith(repo, script, { settings: { projectContext: ["*.md"] } });
  expect([result.verdict, result.notices]).toEqual([
    "pass",
    [expect.stringContaining("context and the tools were left out")],
  ]);
});

test.each([
  ["has no room for anything", tooLong, "PROMPT_TOO_LONG"],
  [
    "is always cut off",
    completion({ content: '{"issues": []}' }, { finish_reason: "length" }),
    "MODEL_ERROR",
  ],
  ["refuses", completion({ content: null, refusal: "No." }), "MODEL_ERROR"],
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
  const { result } = await reviewWith(oneFile(), script, { profile: "strict", settings: { concurrency: 3 } });
  expect([most, result.usage.requests, result.lenses.length]).toEqual([3, 7, 7]);
});

test("a preview is exactly what is sent, and needs no model", async () => {
  const repo = oneFile().write({ "AGENTS.md": "Prefer three.\n" });
  const options = { lenses: ["security"], objective: "Add two" };
  const { requests } = await preview({ cwd: repo.dir, env: {}, ...options });
  const sent = await reviewWith(repo, undefined, options);
  expect(requests).toEqual([{ lens: "security", messages: sent.requests[0].body.messages }]);
  expect(sent.prompt).toContain("From AGENTS.md, for all files:\nPrefer three.");
});

test("a preview carries the notices, and says why there are no requests", async () => {
  const where = { cwd: oneFile().dir, env: {} };
  expect((await preview({ ...where, settings: { projectContext: ["*.rst"] } })).notices).toEqual([
    expect.stringContaining("*.rst"),
  ]);
  expect((await preview({ ...where, change: { kind: "unstaged" } })).hint).toMatch(/staged/);
  await expect(preview({ ...where, settings: { exclude: ["x".repeat(70_000)] } })).rejects.toMatchObject({
    code: "INVALID_SETTINGS",
  });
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
  const pending = review({
    cwd: oneFile().dir,
    env: {},
    model: { id: "deaf", complete },
    signal: stop.signal,
  });
  await expect(pending).rejects.toMatchObject({ code: "ABORTED" });
});

test("concurrent calls share nothing", async () => {
  const [blocked, clean] = await Promise.all([
    reviewWith(oneFile(), () => answer([modelIssue({ file: "a.ts", quote: "two();" })])),
    reviewWith(fourFiles()),
  ]);
  expect([blocked.result.verdict, clean.result.verdict]).toEqual(["fail", "pass"]);
  expect([blocked.result.usage.requests, clean.result.usage.requests]).toEqual([1, 1]);
});

test("a half-configured model is an error, never the checks alone", async () => {
  const cwd = oneFile().dir;
  const { url } = await startModel();
  const code = (env, more) =>
    review({ cwd, env, ...more }).then(
      ({ verdict }) => verdict,
      (error) => error.code,
    );
  expect(await code({ AI_REVIEW_MODEL: "m" })).toBe("API_KEY_MISSING");
  expect(await code({ AI_REVIEW_OPENAI_BASE_URL: url })).toBe("MODEL_MISSING");
  expect(await code({}, { requireModel: true })).toBe("API_KEY_MISSING");
  expect(await code({ AI_REVIEW_MODEL: "m" }, { local: true })).toBe("pass");
});
