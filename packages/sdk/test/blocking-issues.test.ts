import { answer, completion, createRepo, modelIssue } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { dismiss } from "../src/index.js";
import { httpError, lines, reviewWith, statuses } from "./helpers.js";

const QUERY = '  return db.query("SELECT * FROM u WHERE id = " + id);';
const changed = () =>
  createRepo({ "db.js": "export function find(id) {\n  return null;\n}\n" }).stage({
    "db.js": `export function find(id) {\n${QUERY}\n}\n`,
    "other.js": "go();\n",
  });
const issue = (fields) =>
  modelIssue({ file: "db.js", severity: "blocker", title: "SQL injection", ...fields });
const inTurn =
  (...replies) =>
  (_, index) =>
    replies[index] ?? answer([]);
const places = ({ issues }) => issues.map(({ file, line_start, severity }) => [file, line_start, severity]);

test.each([
  ["one word off", { quote: QUERY.replace("FROM u", "FROM users"), line_start: 2 }],
  ["one word off, with a wrong line", { quote: QUERY.replace("FROM u", "FROM users"), line_start: 40 }],
  ["part of the line, one word off", { quote: "SELECT * FROM users WHERE id" }],
  ["in another syntax", { quote: "return db.query(`SELECT * FROM u WHERE id = %s` % userId)" }],
])("a quote that is %s is placed at once, without its fix, and cached", async (_, fields) => {
  const repo = changed();
  const { result, requests } = await reviewWith(
    repo,
    inTurn(answer([issue({ ...fields, replacement: "x();" })])),
  );
  expect([result.verdict, places(result), requests.length]).toEqual(["fail", [["db.js", 2, "blocker"]], 1]);
  expect(result.issues[0]).toMatchObject({ quote: QUERY, suggested_patch: null });
  const again = await reviewWith(repo);
  expect([places(again.result), again.requests]).toEqual([places(result), []]);
});

test.each([
  ["under its title", {}],
  ["under another title", { title: "The id joins the query" }],
  ["as a mild issue", { severity: "nit" }],
])("an issue that cannot be found is asked about, and moves when it is given again %s", async (_, fields) => {
  const script = inTurn(
    answer([issue({ file: "ghost.js", quote: "haunt(everything);" })]),
    answer([issue({ quote: QUERY, ...fields })]),
  );
  const { result, requests } = await reviewWith(changed(), script);
  expect(requests[1].prompt).toContain("1. SQL injection (blocker) at ghost.js");
  expect([result.verdict, places(result), result.suppressed]).toEqual([
    "fail",
    [["db.js", 2, "blocker"]],
    [],
  ]);
});

test("when asking again does not help, its line places it", async () => {
  const repo = changed();
  const { result } = await reviewWith(repo, inTurn(answer([issue({ quote: "FROM users", line_start: 2 })])));
  expect([result.verdict, places(result)]).toEqual(["fail", [["db.js", 2, "blocker"]]]);
  expect((await reviewWith(repo)).result).toMatchObject({ verdict: "fail", usage: { requests: 0 } });
});

const lost = answer([issue({ quote: "haunt(everything);", line_start: 999 })]);

test.each([
  ["repeats it", lost],
  ["says nothing", answer([])],
  ["fails", httpError(400, { message: "No" })],
])("an issue that has no place is no pass and is not cached, if the model then %s", async (_, second) => {
  const repo = changed();
  const { result } = await reviewWith(repo, (_request, index) => (index === 0 ? lost : second));
  expect(result).toMatchObject({
    verdict: "incomplete",
    suppressed: [{ reason: "unanchored" }],
    error: { message: expect.stringContaining('"SQL injection" (blocker)') },
  });
  expect(statuses(result)).toEqual({ "db.js": "failed", "other.js": "reviewed" });
  expect((await reviewWith(repo)).prompt).toContain("File: db.js (modified)");
});

test("an issue in a file that does not exist leaves its whole request unfinished, until it is dismissed", async () => {
  const repo = changed();
  const script = () => answer([issue({ file: "ghost.js", quote: "haunt(everything);" })]);
  const { result } = await reviewWith(repo, script);
  expect(statuses(result)).toEqual({ "db.js": "failed", "other.js": "failed" });
  const [, fingerprint] = /vetdiff dismiss (\w+)/.exec(result.error.hint);
  await dismiss({ cwd: repo.dir, env: repo.env, issue: fingerprint, reason: "There is no such file." });
  expect((await reviewWith(repo, script)).result).toMatchObject({
    verdict: "pass",
    suppressed: [{ reason: "dismissed" }],
  });
});

test("a cached mild issue with no place is no pass under a stricter threshold", async () => {
  const repo = changed();
  const script = () => answer([issue({ severity: "medium", quote: "haunt(everything);" })]);
  expect((await reviewWith(repo, script)).result.verdict).toBe("pass");
  expect((await reviewWith(repo, script, { settings: { failOn: "medium" } })).result.verdict).toBe(
    "incomplete",
  );
});

const whole = JSON.stringify(issue({ quote: QUERY }));

test.each([
  ["lacks its file", '{"issues": [{"title": "Overcharges", "severity": "blocker"}]}', "incomplete"],
  ["has no severity", '{"issues": [{"title": "Overcharges", "file": "db.js"}]}', "incomplete"],
  [
    "is in broken JSON",
    '{"issues": [{"severity": "high", "title": "A "quote"", "file": "db.js"}]}',
    "incomplete",
  ],
  ["is in prose", "The query is injectable.\n**Severity:** blocker", "incomplete"],
  ["comes before a break in the JSON", `{"issues": [${whole}, {"file" "db.js"}]}`, "fail"],
  ["lacks its file and is mild", '{"issues": [{"title": "Naming", "severity": "low"}]}', "pass"],
])("an issue that %s, and that the next answer drops, is still counted", async (_, content, verdict) => {
  const repo = changed();
  expect((await reviewWith(repo, inTurn(completion({ content })))).result.verdict).toBe(verdict);
  expect((await reviewWith(repo)).requests).toHaveLength(verdict === "fail" ? 0 : 1);
});

test("an unreadable issue is not made up for by repeating another one", async () => {
  const mild = issue({ severity: "low", title: "Naming", quote: QUERY });
  const script = inTurn(answer([mild, { title: "Overcharges", severity: "high" }]), answer([mild]));
  expect((await reviewWith(changed(), script)).result.verdict).toBe("incomplete");
});

test("an issue before the cut of an answer stands, although the halves do not repeat it", async () => {
  const cut = completion({ content: `{"issues": [${whole}, {"fi` }, { finish_reason: "length" });
  const { result, requests } = await reviewWith(changed(), inTurn(cut));
  expect([result.verdict, places(result), requests.length]).toEqual(["fail", [["db.js", 2, "blocker"]], 3]);
});

test.each([400_000, 50_000_000])(
  "a code context of up to %i bytes still leaves room for the diff",
  async (bytes) => {
    const options = { settings: { maxCodeContextBytes: bytes } };
    expect((await reviewWith(changed(), undefined, options)).result.verdict).toBe("pass");

    const helpers = lines(
      1500,
      (n) => `export function helperNumber${n}() {\n  return "${"\\\\".repeat(100)}";\n}`,
    );
    const repo = createRepo({ "helpers.js": helpers }).stage({
      "use.js": `import * as all from "./helpers.js";\n${lines(1500, (n) => `all.helperNumber${n}("${"x".repeat(40)}");`)}`,
    });
    const { result, requests } = await reviewWith(repo, undefined, options);
    expect(result.verdict).toBe("pass");
    const largest = Math.max(...requests.map(({ raw }) => raw.length));
    expect(largest).toBeGreaterThan(300_000);
    expect(largest).toBeLessThanOrEqual(512 * 1024);
  },
);
