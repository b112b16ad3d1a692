import { completion, fakeToken } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { createWorld, diffIn, source } from "./world.js";

const FAULT = "share = total / people.length;";
const GUARD = "if (people.length === 0) throw new Error();";
const ISSUE = { file: "a.js", quote: FAULT, title: "Divides by zero", rationale: "The list may be empty." };
const file = (edits: Record<number, string> = {}) => ({ "a.js": source("a", 60, { 20: FAULT, ...edits }) });

async function failing(options = {}) {
  const world = await createWorld({ "a.js": source("a", 60) }, options);
  world.push(file());
  await world.review([ISSUE]);
  const standing = () => world.pull.reviews.filter(({ state }) => state === "CHANGES_REQUESTED").length;
  /** The status, the requests for changes, and who has resolved each thread. */
  const state = () => [world.status(), standing(), ...world.pull.threads.map((each) => each.resolvedBy)];
  expect(state()).toEqual(RED);
  return { ...world, state };
}
const RED = ["failure", 1, null];
const GREEN = ["success", 0, "reviewer"];

test("a blocking issue stays red until it is fixed, and comes back in the same thread", async () => {
  const { push, review, state, pull, summary } = await failing();
  expect((await review()).asked).toEqual([]);
  push({ "b.js": "other();\n" });
  expect((await review()).issues).toMatchObject([{ title: ISSUE.title, line_start: 20 }]);
  expect(state()).toEqual(RED);

  push(file({ 20: "share = average(people);" }));
  await review([], { local: true });
  expect(state()).toEqual(RED);
  await review();
  expect(state()).toEqual(GREEN);
  expect(pull.threads[0]?.body).toContain("> **Fixed** in");
  expect(summary()).toContain("0 open issues; 1 fixed");

  // The model misses it this time.
  push(file());
  await review();
  expect(state()).toEqual(RED);
  push(file({ 20: "share = mean(people);" }));
  await review();
  push(file({ 50: "more();" }));
  await review([{ ...ISSUE, title: "An empty list gives Infinity" }]);
  expect(state()).toEqual(RED);
  expect(pull.threads[0]?.body.match(/> \*\*[\w ]+\*\*/g)).toEqual(["> **Raised again**"]);
  expect(pull.comments).toHaveLength(1);
});

test("no comment is posted twice: reworded, moved, renamed or edited", async () => {
  const { repo, push, review, state } = await failing();
  const other = { ...ISSUE, category: "security", title: "NaN reaches the invoice", rationale: "No check." };
  push(file({ 19: "one();\ntwo();" }));
  await review([other]);
  repo.git("mv", "a.js", "b.js");
  push({});
  expect((await review()).issues).toMatchObject([{ file: "b.js", line_start: 21 }]);
  await review([{ ...other, file: "b.js" }], { incremental: false });
  const edited = "share = total / people.length || 0;";
  push({ "b.js": file({ 19: "one();\ntwo();", 20: edited })["a.js"] });
  await review([{ ...ISSUE, file: "b.js", quote: edited }]);
  const far = "share = sum / people.length;";
  push({ "b.js": file({ 20: "use(a20);", 55: far })["a.js"] });
  await review([{ ...ISSUE, file: "b.js", quote: far }]);
  expect(state()).toEqual(RED);

  const unrelated = {
    file: "b.js",
    quote: "leak();",
    title: "Logs a password",
    rationale: "Logs are public.",
  };
  push({ "b.js": file({ 20: "use(a20);", 40: "leak();" })["a.js"] });
  await review([{ ...unrelated, category: "security" }]);
  expect(state()).toEqual(["failure", 1, "reviewer", null]);
});

test("a like fault in new code beside an issue neither takes its place nor shares its waiver", async () => {
  const twin = "rest = total / guests.length;";
  const { push, review, state, pull } = await failing();
  push(file({ 22: twin }));
  await review([{ ...ISSUE, quote: twin }]);
  push(file({ 22: "rest = 0;" }));
  await review();
  expect(state()).toEqual(["failure", 1, null, "reviewer"]);

  Object.assign(pull.threads[0] ?? {}, { resolvedBy: "maintainer" });
  push(file({ 18: "part = total / guests.size;" }));
  expect((await review([{ ...ISSUE, quote: "part = total / guests.size;" }])).verdict).toBe("fail");
});

test("a second look that quotes the next line keeps the issue on its own", async () => {
  const { push, review, state } = await failing();
  await review([{ ...ISSUE, quote: "use(a21);" }], { incremental: false });
  push(file({ 21: "use(other);" }));
  await review();
  expect(state()).toEqual(RED);
});

test("a blocking issue outlives its deleted thread, and can still be fixed", async () => {
  const { push, review, pull, status, summary } = await failing();
  pull.threads.length = 0;
  push({ "b.js": "other();\n" });
  expect((await review()).issues).toMatchObject([{ title: ISSUE.title, line_start: 20 }]);
  expect([status(), summary()]).toEqual(["failure", expect.stringContaining(ISSUE.rationale)]);
  push(file({ 20: "share = average(people);" }));
  await review();
  expect(status()).toBe("success");
});

test("issues follow a new file through a rename", async () => {
  const { repo, push, review, pull } = await createWorld({ "README.md": "Hello\n" });
  push({ ...file(), "key.js": `use("${fakeToken()}");\n` });
  await review([ISSUE, { file: "a.js", title: "Nothing imports this module" }]);
  repo.git("mv", "a.js", "b.js");
  repo.git("mv", "key.js", "token.js");
  push({});
  expect((await review()).issues.map((issue) => issue.file).sort()).toEqual(["b.js", "b.js", "token.js"]);
  expect(pull.threads.map(({ resolvedBy }) => resolvedBy)).toEqual([null, null]);
});

test("a run that dies between its comments and its summary doubles nothing", async () => {
  const { github, push, review, pull, status } = await createWorld({ "a.js": source("a", 60) });
  push(file());
  github.intercept = ({ method, path }) =>
    method === "POST" && path.endsWith("/issues/1/comments") ? { status: 500 } : undefined;
  await expect(review([ISSUE])).rejects.toMatchObject({ code: "FORGE_ERROR" });
  expect([status(), pull.threads.length]).toEqual(["error", 1]);
  github.intercept = undefined;
  await review([{ ...ISSUE, title: "Other words", category: "security" }]);
  expect([status(), pull.threads.length, pull.reviews.length, pull.comments.length]).toEqual([
    "failure",
    1,
    2,
    1,
  ]);
});

test("only a maintainer can let an issue go, by resolving or by a comment", async () => {
  const { github, review, pull, status, summary } = await failing();
  const command = /\/vetdiff dismiss \w+/.exec(summary())?.[0] ?? "";
  const after = async (resolvedBy: string | null) => {
    Object.assign(pull.threads[0] ?? {}, { resolvedBy });
    await review();
    return status();
  };
  github.comment(pull, "author", command);
  expect([await after("author"), await after("agent[bot]")]).toEqual(["failure", "failure"]);
  expect([await after("maintainer"), await after(null)]).toEqual(["success", "failure"]);
  github.comment(pull, "maintainer", `${command} It is never empty.`);
  const { verdict, suppressed } = await review([ISSUE], { incremental: false });
  expect([verdict, suppressed[0]?.reason, pull.threads.length]).toEqual(["pass", "dismissed", 1]);
});

test("an issue that comes back stays red when its thread cannot be reopened", async () => {
  const { github, push, review, status, state, summary } = await failing();
  push(file({ 20: "share = 0;" }));
  await review();
  github.options.graphql = "read";
  push(file({ 50: "more();" }));
  await review([ISSUE]);
  expect(summary()).toContain("contents: write");
  await review();
  expect(status()).toBe("failure");
  github.options.graphql = "write";
  await review();
  expect(state()).toEqual(RED);
});

test("the checkpoint passes no failed file, and is nobody else's to set", async () => {
  const { github, repo, push, review, script, checkpoint, summary, status, pull } = await createWorld({
    "a.js": source("a", 60),
  });
  push(file());
  const { head } = (await review()).pull_request;
  push({ "b.js": "unread();\n" });
  github.comment(
    pull,
    "author",
    summary().split("\n")[0]?.replace(head, repo.git("rev-parse", "HEAD")) ?? "",
  );
  script.reply = () => completion({ content: "No." });
  expect((await review()).verdict).toBe("incomplete");
  expect([checkpoint().sha, status()]).toEqual([head, "error"]);

  // A push that lands while the model reads makes the review stale.
  script.reply = () => void push({ "c.js": "later();\n" });
  expect((await review()).pull_request.posted).toBe(false);
  script.reply = undefined;
  expect((await review()).asked.map(diffIn).join()).toMatch(/unread\(.*later\(/s);
  expect(checkpoint()).toMatchObject({ filesReviewed: ["b.js", "c.js"], verdict: "pass", commentCount: 0 });
});

test("a guard nearby fixes an issue only when the model quotes code that the push added", async () => {
  const { repo, push, review, script, state, github } = await failing();
  const edits: Record<number, string> = {};
  const attempt = async (more: Record<number, string>, quote: string, refuted = true) => {
    push(file(Object.assign(edits, more)));
    script.verdicts = [{ issue: 1, refuted, reason: "It is guarded.", file: "a.js", quote }];
    return review();
  };
  expect((await attempt({ 50: "far();" }, "far();")).asked).toHaveLength(1);
  const comment = "// people is never empty";
  expect((await attempt({ 10: comment }, comment)).asked).toHaveLength(2);
  await attempt({ 11: "  use(a11); // checked", 12: "near();" }, `use(a11); // checked\nfar();\n${GUARD}\n}`);
  await attempt({ 13: "log(people);" }, "log(people);", false);
  expect(state()).toEqual(RED);

  const { asked, usage } = await attempt({ 14: `login("${github.token}");`, 15: GUARD }, GUARD);
  expect([asked.length, usage.requests]).toEqual([2, 2]);
  expect(asked[1]?.prompt).toContain(FAULT);
  expect(asked[1]?.raw).not.toContain(github.token);
  // The token has to leave the history too.
  repo.git("reset", "-q", "--hard", "HEAD~1");
  await attempt({ 14: "use(a14);" }, "");
  expect(state().slice(0, 3)).toEqual(GREEN);

  await attempt({ 15: "use(a15);" }, "");
  expect(state().slice(0, 3)).toEqual(RED);
});

test("a fix in a file that uses the faulty one counts, until it is taken out", async () => {
  const { repo, push, review, script, state } = await failing();
  const caller = (line: string) =>
    `const split = require("./a.js");\nconst people = [];\n${line}\nsplit(people);\n`;
  script.verdicts = [{ issue: 2, refuted: true, reason: "It is guarded.", file: "bill.js", quote: GUARD }];
  push({ "unrelated.js": `${GUARD}\n`, "a.test.js": caller(GUARD) });
  expect([(await review()).asked.length, state()]).toEqual([1, RED]);
  push({ "bill.js": caller(`// ${GUARD}`) });
  expect([(await review()).asked.length, state()]).toEqual([2, RED]);

  push({ "bill.js": caller(GUARD) });
  expect((await review()).asked[1]?.prompt).toContain(FAULT);
  repo.git("mv", "bill.js", "invoice.js");
  push({});
  await review();
  expect(state()).toEqual(GREEN);
  push({ "invoice.js": caller("") });
  await review();
  expect(state()).toEqual(RED);
});

test("runs at once double no comment, and what two machines doubled is withdrawn", async () => {
  const { github, push, review, pull, status, summary } = await createWorld({ "a.js": source("a", 60) });
  push(file());
  const issue = { ...ISSUE, category: "security" };
  await Promise.all([review([issue]), review([issue]), review([issue])]);
  expect([pull.threads.length, pull.comments.length, pull.reviews.length]).toEqual([1, 1, 2]);

  github.comment(pull, "reviewer", summary());
  pull.threads.push(...pull.threads.map((thread) => ({ ...thread, id: 9999 })));
  expect((await review()).issues).toMatchObject([{ category: "security" }]);
  expect([status(), ...pull.threads.map(({ resolvedBy }) => resolvedBy)]).toEqual([
    "failure",
    null,
    "reviewer",
  ]);
  expect(pull.comments.map(({ body }) => body.includes("FAILED"))).toEqual([false, true]);
});

test("the question about a fix is paid from the review's budget", async () => {
  const { push, review, script, state } = await failing();
  push(file({ 15: GUARD }));
  const usage = { prompt_tokens: 19_900, completion_tokens: 50 };
  script.reply = () => completion({ content: '{"summary":"Fine.","issues":[]}' }, { usage });
  const { asked, notices } = await review([], { settings: { maxTokens: 20_000 } });
  expect([asked.length, state()]).toEqual([1, RED]);
  expect(notices.join()).toMatch(/so they stay open\. The budget/);
});
