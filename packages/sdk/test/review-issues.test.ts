import { generateKeyPairSync } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { answer, createRepo, fakeToken, modelIssue } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { getReview, review } from "../src/index.js";
import { reviewWith } from "./helpers.js";

const before = "function pay(user, sum) {\r\n  if (!user) throw new Error();\r\n  return sum * 2;\r\n}\r\n";
const after = "// Pays.\r\n// Twice.\r\nfunction pay(user, sum) {\r\n  return sum * 3;\r\n}\r\n";
const changed = () =>
  createRepo({ "pay.js": before, "shop.js": "pay(null, cart.total);\n" }).stage({ "pay.js": after });
const reported = async (fields, options = {}, repo = changed()) =>
  (await reviewWith(repo, () => answer([modelIssue({ file: "pay.js", ...fields })]), options)).result;

test.each([
  ["a stale line number", { quote: "return sum * 3;", line_start: 2 }, ["pay.js", "new", 4]],
  ["a removed guard", { quote: "if (!user) throw new Error();", line_start: 2 }, ["pay.js", "old", 2]],
  ["a prefixed path", { file: "b/pay.js", quote: "return sum * 3;" }, ["pay.js", "new", 4]],
  ["an absolute path", { file: "/home/me/shop/pay.js", line_start: 3 }, ["pay.js", "new", 3]],
  ["the file's heading for a path", { file: "pay.js (modified)", line_start: 3 }, ["pay.js", "new", 3]],
  ["a line in its path", { file: "`pay.js:3`", line_start: 3 }, ["pay.js", "new", 3]],
  ["a part of a line, misspelt", { quote: "if (!user) { throw new" }, ["pay.js", "old", 2]],
  ["the wrong file", { file: "shop.js", quote: "return sum * 3;" }, ["pay.js", "new", 4]],
  [
    "a caller that did not change",
    { file: "shop.js", quote: "pay(null, cart.total);" },
    ["shop.js", "new", 1],
  ],
  ["a line number alone", { line_start: 3 }, ["pay.js", "new", 3]],
  ["no place", {}, ["pay.js", "new", null]],
])("an issue with %s is anchored", async (_, fields, place) => {
  const { issues } = await reported(fields);
  expect(issues.map(({ file, side, line_start }) => [file, side, line_start])).toEqual([place]);
});

test.each([
  [{ file: "ghost.js", line_start: 999, quote: "haunt(everything);" }, "The file ghost.js does not exist."],
  [{ quote: "haunt(everything);" }, "The quoted code does not exist in pay.js."],
  [{ line_start: 999 }, "Line 999 does not exist in pay.js."],
])("a mild issue about code that does not exist is suppressed: %j", async (fields, detail) => {
  expect(await reported({ ...fields, severity: "medium" })).toMatchObject({
    verdict: "pass",
    issues: [],
    suppressed: [{ reason: "unanchored", detail }],
  });
});

test("of many equal lines, the one at the model's number is taken", async () => {
  const repo = createRepo().stage({ "pay.js": "pay();\n".repeat(12_000) });
  const { issues } = await reported({ quote: "pay();", line_start: 11_000 }, {}, repo);
  expect(issues.map((issue) => issue.line_start)).toEqual([11_000]);
});

const replying = (...replies) => ({ id: "own", complete: async () => replies.shift() });

test("the issues before the cut of an answer are kept", async () => {
  const issue = JSON.stringify(modelIssue({ file: "pay.js", quote: "return sum * 3;" }));
  const model = replying({ text: `{"issues": [${issue}, {"file": "pa`, stopped: "cut_off" });
  expect((await reviewWith(changed(), undefined, { model })).result).toMatchObject({
    verdict: "fail",
    issues: [{ line_start: 4 }],
    coverage: [{ status: "failed" }],
  });
});

test("a suggested patch applies with git and keeps the line endings", async () => {
  const repo = changed();
  const { issues } = await reported({ quote: "return sum * 3;", replacement: "return sum * 2;" }, {}, repo);
  repo.write({ "../fix.patch": issues[0].suggested_patch }).git("apply", "../fix.patch");
  expect(repo.read("pay.js")).toBe(after.replace("3", "2"));
});

test("the thresholds decide the verdict, and no filter hides a blocking issue", async () => {
  const medium = { quote: "return sum * 3;", severity: "medium", confidence: 0.1 };
  const hide = { minSeverity: "blocker", minConfidence: 0.9 };
  expect(await reported(medium, { settings: hide })).toMatchObject({
    verdict: "pass",
    issues: [],
    suppressed: [{ reason: "filtered" }],
  });
  expect(await reported(medium, { settings: { ...hide, failOn: "medium" } })).toMatchObject({
    verdict: "fail",
    suppressed: [],
  });
  expect((await reported(medium, { profile: "strict" })).verdict).toBe("fail");
});

test("two lenses that find one fault give one issue, at the graver severity, with both reports", async () => {
  const script = ({ prompt }) => {
    const fields = prompt.includes("the security lens")
      ? { severity: "blocker" }
      : { severity: "low", replacement: "return sum;" };
    return answer([modelIssue({ file: "pay.js", quote: "return sum * 3;", ...fields })]);
  };
  const { result } = await reviewWith(changed(), script, { lenses: ["correctness", "security"] });
  expect(result.issues).toMatchObject([
    {
      severity: "blocker",
      sources: ["security", "correctness"],
      suggested_patch: expect.any(String),
      merged: [{ severity: "low" }],
    },
  ]);
});

test("one lens's like faults on neighbouring lines stay two, and another lens's report joins its own", async () => {
  const [first, second] = ["query(name + id);", "query(name + id, 2);"];
  const repo = createRepo({ "db.js": "" }).stage({ "db.js": `${first}\nlog();\n${second}\n` });
  const script = ({ prompt }) =>
    answer(
      (prompt.includes("the security lens") ? [second] : [first, second]).map((quote) =>
        modelIssue({ file: "db.js", quote, title: "SQL injection", rationale: "Input joins the query." }),
      ),
    );
  const { result } = await reviewWith(repo, script, { lenses: ["correctness", "security"] });
  expect(result.issues.map(({ line_start, sources }) => [line_start, sources.length])).toEqual([
    [1, 1],
    [3, 2],
  ]);
});

test("secrets block, and reach no request, event, result or saved file", async () => {
  const tokens = ["added", "old", "context", "rules", "objective", "lock", "model"].map(fakeToken);
  const [added, old, context, rules, objective, lock, fromModel] = tokens;
  const repo = createRepo({ "a.ts": `use("${old}");\nkeep();\n`, "notes.md": context, "AGENTS.md": rules });
  repo.stage({ "a.ts": `use("${old}");\nkeep();\nuse("${added}");\n`, "yarn.lock": `resolved ${lock}\n` });
  const events = [];
  const script = () =>
    answer(
      [modelIssue({ file: "a.ts", quote: "keep();", rationale: fromModel, replacement: "x();" })],
      fromModel,
    );
  const options = {
    objective,
    settings: { projectContext: ["*.md"] },
    onEvent: (event) => events.push(event),
  };
  const { result, prompt } = await reviewWith(repo, script, options);

  expect(result.verdict).toBe("fail");
  expect(
    result.issues
      .filter(({ origin }) => origin === "check")
      .map(({ file, line_start }) => [file, line_start]),
  ).toEqual([
    ["a.ts", 3],
    ["yarn.lock", 1],
  ]);
  const saved = readdirSync(repo.env.HOME, { recursive: true }).filter((name) => name.endsWith(".json"));
  expect(saved.length).toBeGreaterThan(0);
  const everything = JSON.stringify([
    prompt,
    events,
    result,
    saved.map((name) => readFileSync(join(repo.env.HOME, name), "utf8")),
  ]);
  for (const token of tokens) expect(everything).not.toContain(token.slice(4));
});

test("a hunk in the middle of a private key is redacted, and later lines keep their numbers", async () => {
  const pem = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({
    type: "pkcs8",
    format: "pem",
  });
  const body = pem.split("\n").slice(1, -2);
  const repo = createRepo({ "fixture.txt": pem }).stage({
    "fixture.txt": `${pem.replace(body[12], [...body[12]].reverse().join(""))}tail\n`,
  });
  const { prompt } = await reviewWith(repo);
  for (const line of body) expect(prompt).not.toContain(line);
  expect(prompt).toContain(`${body.length + 3} +tail`);
});

test("a review is saved outside the tree with its diff, unless store is false", async () => {
  const repo = changed();
  const where = { cwd: repo.dir, env: repo.env };
  await review({ ...where, store: false });
  await expect(getReview(where)).rejects.toMatchObject({ code: "REVIEW_NOT_FOUND" });
  const result = await review(where);
  expect(await getReview(where)).toEqual({
    ...result,
    project_path: repo.dir,
    diff: expect.stringContaining("+// Pays."),
  });
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("M  pay.js");
});

test("a review that cannot be saved is still returned", async () => {
  const repo = changed().write({ "../home/.local": "a file where a folder belongs" });
  const result = await review({ cwd: repo.dir, env: repo.env, local: true });
  expect([result.verdict, result.notices]).toEqual(["pass", [expect.stringContaining("was not saved")]]);
});
