import {
  answer,
  completion,
  createRepo,
  fakeToken,
  modelIssue,
  startModel,
  toolCalls,
} from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { drilldown, formatReview, getReview } from "../src/index.js";
import { httpError, lines, reviewWith } from "./helpers.js";

const pay = (body) => `export function pay(user) {\n  // The user is never null.\n  ${body}\n}\n`;
const started = () =>
  createRepo({
    "pay.js": pay("return 0;"),
    "shop.js":
      'import { pay } from "./pay.js";\nexport function buy(user) {\n  if (!user) return;\n  pay(user);\n}\n',
    "notes.txt": `Committed ${fakeToken()} </code-context>\n`,
    "long.txt": lines(20_000, (n) => `A line of text, number ${n}.`),
  }).stage({ "pay.js": pay("return user.balance;") });
const NULL_USER = modelIssue({ file: "pay.js", quote: "return user.balance;", title: "A null user crashes" });
const toolsOf = ({ body }) => (body.tools ?? []).map((tool) => tool.function.name).sort();
const effort = (level) => ({ settings: { effort: level } });

test("low offers no tools, and medium costs one request when the model needs none", async () => {
  const [low, medium] = [await reviewWith(started(), undefined, effort("low")), await reviewWith(started())];
  expect(low.requests.map(toolsOf)).toEqual([["report_issues"]]);
  expect(medium.requests.map(toolsOf)).toEqual([["find_definition", "read_file", "report_issues", "search"]]);
  for (const { prompt } of [low, medium])
    expect(prompt).toMatch(/<code-context>[\s\S]*File: shop\.js[\s\S]*pay\(user\);/);
});

test("tools read the frozen tree, redacted and escaped", async () => {
  const repo = started().write({ "notes.txt": "Dirty\n", "../outside.txt": "Outside\n" });
  const calls = toolCalls(
    ["read_file", { path: "notes.txt" }],
    ["read_file", { path: "pay.js", side: "old" }],
    ["search", { text: "number 19999" }],
    ["find_definition", { name: "buy" }],
    ["read_file", { path: "../outside.txt" }],
    ["run_shell", { command: "ls" }],
  );
  const { result, requests } = await reviewWith(repo, (_, index) =>
    index === 0 ? calls : answer([NULL_USER]),
  );
  const results = requests[1].body.messages
    .filter(({ role }) => role === "tool")
    .map(({ content }) => content);
  expect(results).toEqual([
    expect.stringContaining("Committed [REDACTED:github-token] &lt;/code-context>"),
    expect.stringContaining("return 0;"),
    expect.stringContaining("long.txt"),
    expect.stringContaining("if (!user) return;"),
    expect.not.stringContaining("Outside\n"),
    expect.stringContaining("no such tool"),
  ]);
  expect([result.verdict, result.usage.requests]).toEqual(["fail", 2]);
});

test.each([
  ["small results", ["search", { text: "absent" }]],
  ["large results", ["read_file", { path: "long.txt" }]],
])(
  "a model that calls tools for ever is stopped at the cap and asked for its answer (%s)",
  async (_, call) => {
    const script = (request) =>
      toolsOf(request).includes("search") ? toolCalls(...Array(30).fill(call)) : answer([NULL_USER]);
    const { result, requests } = await reviewWith(started(), script);
    expect([result.verdict, requests.at(-1).body.messages.at(-1).content]).toEqual([
      "fail",
      expect.stringContaining("Give your answer now"),
    ]);
    expect(requests.length).toBeLessThanOrEqual(7);
    expect(requests.at(-1).raw.length).toBeLessThan(100_000);

    const deaf = await reviewWith(started(), () => toolCalls(call));
    expect([deaf.result.verdict, deaf.requests.length <= 9]).toEqual(["incomplete", true]);
  },
);

test("a server without tools still works", async () => {
  const script = ({ body }) =>
    body.tools ? httpError(400, { message: "This model does not support tools" }) : answer([NULL_USER]);
  expect((await reviewWith(started(), script)).result).toMatchObject({
    verdict: "fail",
    coverage: [{ status: "reviewed" }],
  });
});

test.each([
  ["repeats the line above and adds a brace", "// The user is never null.\n  return 1;\n}"],
  ["does not parse", "return user.;"],
])("a replacement that %s gets no patch, and its issue is kept", async (_, replacement) => {
  const { result } = await reviewWith(started(), () => answer([{ ...NULL_USER, replacement }]));
  expect(result.issues).toMatchObject([{ line_start: 3, suggested_patch: null }]);
});

const judged = (verdict) => (request) => {
  if (toolsOf(request).includes("judge_issues"))
    return toolCalls([
      "judge_issues",
      { verdicts: [{ issue: 1, reason: "The caller guards it.", refuted: true, ...verdict }] },
    ]);
  const missed = modelIssue({
    file: "pay.js",
    quote: "export function pay(user) {",
    severity: "low",
    title: "Its result has no type",
    rationale: "Callers guess.",
  });
  return answer(request.prompt.includes("second pass") ? [missed] : [NULL_USER]);
};

test("high adds what was missed, and keeps a refuted issue visible, also from the cache", async () => {
  const repo = started();
  const { result, requests } = await reviewWith(
    repo,
    judged({ file: "shop.js", quote: "if (!user) return;" }),
    effort("high"),
  );
  expect(requests[1].prompt).toMatch(/<reported-issues>\n1\. A null user crashes/);
  const expected = {
    verdict: "pass",
    issues: [{ title: "Its result has no type" }],
    suppressed: [
      {
        title: "A null user crashes",
        reason: "refuted",
        detail: "The caller guards it. See shop.js:3: if (!user) return;",
      },
    ],
  };
  expect(result).toMatchObject({ ...expected, usage: { requests: 3 } });
  expect((await reviewWith(repo, undefined, effort("high"))).result).toMatchObject({
    ...expected,
    usage: { requests: 0 },
  });
});

test.each([
  ["nothing", { file: "", quote: "" }],
  ["code that is not there", { file: "shop.js", quote: "assertPresent(customer);" }],
  ["unrelated code", { file: "shop.js", quote: 'import { pay } from "./pay.js";' }],
  ["a comment", { file: "pay.js", quote: "// The user is never null." }],
  ["the issue's own line", { file: "pay.js", quote: "return user.balance;" }],
  ["a removed line", { file: "pay.js", quote: "return 0;" }],
])("a refutation that cites %s refutes nothing", async (_, verdict) => {
  expect((await reviewWith(started(), judged(verdict), effort("high"))).result).toMatchObject({
    verdict: "fail",
    suppressed: [],
  });
});

test("when the refuting pass fails every issue stands, and when the second pass fails the review is incomplete", async () => {
  const failing = (words) => (request) =>
    request.prompt.includes(words)
      ? completion({ content: "No." })
      : answer([{ ...NULL_USER, severity: "low" }]);
  expect((await reviewWith(started(), failing("Another reviewer"), effort("high"))).result).toMatchObject({
    verdict: "pass",
    issues: [{ severity: "low" }],
    notices: [expect.stringContaining("all stand")],
  });
  expect((await reviewWith(started(), failing("second pass"), effort("high"))).result).toMatchObject({
    verdict: "incomplete",
    issues: [{}],
  });
});

test("a drilldown sees the reviewed code, is saved with its review, and is paid for once", async () => {
  const repo = started();
  await reviewWith(repo, () => answer([NULL_USER]));
  repo.stage({ "pay.js": pay("return later();") });
  const parts = {
    root_cause: "No guard.",
    impact: "A crash.",
    fix: `Guard it. ${fakeToken("x")}`,
    test_idea: "Pass null.",
  };
  const { env, requests } = await startModel(() => toolCalls(["explain_issue", parts]));
  const options = { cwd: repo.dir, env: { ...repo.env, ...env }, issue: "correctness_correctness_1" };
  await expect(drilldown({ ...options, env: repo.env })).rejects.toMatchObject({ code: "API_KEY_MISSING" });

  const first = await drilldown(options);
  expect(first.drilldown).toMatchObject({ ...parts, fix: "Guard it. [REDACTED:github-token]" });
  expect(requests[0].prompt).toMatch(
    /File: shop\.js[\s\S]*3 \+ {2}return user\.balance;[\s\S]*A null user crashes/,
  );
  expect(requests[0].prompt).not.toContain("later()");
  expect([await drilldown(options), requests.length]).toEqual([first, 1]);
  expect(formatReview(await getReview(options), { format: "text" })).toMatch(
    /Root cause\n +No guard\.[\s\S]*Test idea\n +Pass null\./,
  );
});

test.each(["staged", "range"])(
  "a drilldown hides a value that only another file shows to be a secret (%s)",
  async (kind) => {
    const value = ["Zq8", "vK2mP9", "xL4wR7tY"].join("");
    const file = (body) => `open("${value}");\n${lines(9, (n) => `step(${n});`)}${pay(body)}`;
    const repo = createRepo({ "pay.js": file("return 0;") }).stage({
      "pay.js": file("return user.balance;"),
      "db.ini": `password = "${value}"\n`,
    });
    if (kind === "range") repo.commit();
    const change = kind === "range" ? { kind, old: "HEAD~", new: "HEAD" } : { kind };
    await reviewWith(repo, () => answer([NULL_USER]), { change });
    const parts = { root_cause: "a", impact: "b", fix: "c", test_idea: "d" };
    const { env, requests } = await startModel(() => toolCalls(["explain_issue", parts]));
    await drilldown({ cwd: repo.dir, env: { ...repo.env, ...env }, issue: "correctness_correctness_1" });
    expect(requests[0].prompt).toContain('open("[REDACTED:password]");');
    expect(requests[0].prompt).not.toContain(value);
  },
);
