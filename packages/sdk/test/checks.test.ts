import { answer, createRepo, fakeToken, modelIssue } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { dismiss, review } from "../src/index.js";
import { reviewWith } from "./helpers.js";

const where = (repo) => ({ cwd: repo.dir, env: repo.env });
const found = (result) =>
  result.issues.map(({ file, severity, sources }) => `${file} ${sources} ${severity}`);

test("a check is turned off or re-ranked, by path too", async () => {
  const repo = createRepo({}).stage({
    "a.js": "debugger;\n",
    "dev/b.js": "debugger;\n",
    "dev/keep/c.js": "debugger;\n",
  });
  const run = (settings) => review({ ...where(repo), settings });
  expect(found(await run({ checks: { debugger: "off" } }))).toEqual([]);
  const overrides = [
    { paths: "dev", checks: { debugger: "off" } },
    { paths: ["dev/keep/**"], checks: { debugger: "nit" } },
  ];
  const result = await run({ checks: { debugger: "high" }, overrides });
  expect([result.verdict, ...found(result)]).toEqual([
    "fail",
    "a.js debugger high",
    "dev/keep/c.js debugger nit",
  ]);

  await expect(run({ checks: { debuger: "off" } })).rejects.toMatchObject({
    hint: 'Did you mean "debugger"?',
  });
  await expect(run({ checks: { debugger: "never" } })).rejects.toMatchObject({ code: "INVALID_SETTINGS" });
  expect((await run({ checks: { "our-own-rule": "off" } })).notices).toContainEqual(
    expect.stringContaining("our-own-rule"),
  );
});

test("an edit of the settings cannot hide itself", async () => {
  const config = JSON.stringify({ checks: { "review-rules": "off" }, exclude: [".ai-review"] });
  expect(found(await review(where(createRepo({}).stage({ ".ai-review/config.json": config }))))).toEqual([
    ".ai-review/config.json review-rules medium",
  ]);
});

test("a dismissal outlives a move, holds no secret, and does not cover the next secret on that line", async () => {
  const line = (seed) => `use("${fakeToken(seed)}");\n`;
  const repo = createRepo({}).stage({ "a.js": line("a") });
  const { id, issues } = await review(where(repo));
  await dismiss({ ...where(repo), issue: `${id}/${issues[0].id}`, reason: `${fakeToken("a")} is revoked` });
  expect(repo.read(".ai-review/dismissals.json")).not.toContain(fakeToken("a"));

  const restaged = (content) => {
    repo.write({ "a.js": content }).git("add", "a.js");
    return review(where(repo));
  };
  expect(await restaged(`first();\n  ${line("a")}`)).toMatchObject({
    verdict: "pass",
    issues: [],
    suppressed: [{ reason: "dismissed", detail: "[REDACTED:github-token] is revoked", line_start: 2 }],
  });
  expect((await restaged(line("b"))).verdict).toBe("fail");
  await dismiss({ ...where(repo), issue: issues[0].fingerprint.slice(0, 6), remove: true });
  expect((await restaged(line("a"))).verdict).toBe("fail");
});

test("a model's issue stays dismissed in other words, but not when it is graver, another issue or on other code", async () => {
  const repo = createRepo({}).stage({ "a.js": "const ratio = total / count;\nother(ratio);\n" });
  const zero = {
    title: "Division by zero",
    rationale: "An empty list has a count of zero, so the ratio is NaN.",
  };
  const verdictFor = async (fields) => {
    const issue = modelIssue({ file: "a.js", quote: "const ratio = total / count;", ...fields });
    return (await reviewWith(repo, () => answer([issue]), { settings: { cache: false } })).result.verdict;
  };
  await verdictFor(zero);
  await dismiss({ ...where(repo), issue: "correctness_correctness_1", reason: "Never empty" });

  expect(
    await verdictFor({
      title: "count may be zero",
      rationale: "With no items this divides by zero and gives NaN.",
    }),
  ).toBe("pass");
  expect(await verdictFor({ ...zero, severity: "blocker" })).toBe("fail");
  expect(await verdictFor({ ...zero, category: "security" })).toBe("fail");
  expect(await verdictFor({ ...zero, quote: "other(ratio);" })).toBe("fail");
  expect(
    await verdictFor({
      title: "total is in cents",
      rationale: "The ratio is shown in dollars without conversion.",
    }),
  ).toBe("fail");
});

test.each([
  ["{", "INVALID_SETTINGS"],
  ['{"dismissals": [{"fingerprint": "abc", "reason": "Short"}]}', "INVALID_SETTINGS"],
  ['{"format": 2}', "FORMAT_TOO_NEW"],
])("a dismissals file of %s is an error, and is not overwritten", async (content, code) => {
  const repo = createRepo({}).stage({ "a.js": "debugger;\n" });
  const { issues } = await review(where(repo));
  repo.write({ ".ai-review/dismissals.json": content });
  await expect(review(where(repo))).rejects.toMatchObject({ code });
  await expect(dismiss({ ...where(repo), issue: issues[0].id })).rejects.toMatchObject({ code });
  expect(repo.read(".ai-review/dismissals.json")).toBe(content);
});

test("a file that is too large or minified is checked by lines, and its coverage says so", async () => {
  const repo = createRepo({}).stage({
    "big.js": `${"go();\n".repeat(200_000)}debugger;\n`,
    "min.js": "a();".repeat(50_000),
  });
  const result = await review(where(repo));
  expect(result.coverage).toMatchObject([
    { status: "checked", reason: expect.stringContaining("over 1 MB") },
    { status: "checked", reason: expect.stringContaining("minified") },
  ]);
  expect(found(result)).toEqual(["big.js debugger medium"]);
});
