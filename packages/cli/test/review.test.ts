import { answer, createRepo, fakeToken, modelIssue, scratchDir, startModel } from "@vetdiff/testkit";
import { expect, test, vi } from "vitest";
import { cli, startCli } from "./run-cli.js";

const staged = () => createRepo({ "src/a.ts": "one();\n" }).stage({ "src/a.ts": "one();\ntwo();\n" });
const blocker = (fields = {}) =>
  answer([modelIssue({ file: "src/a.ts", quote: "two();", severity: "blocker", ...fields })]);

test("a blocker is exit 1, with the summary on stderr and the issue on stdout", async () => {
  const { env } = await startModel(() => blocker());
  const { code, stdout, stderr } = await cli(staged(), ["-m", "Add two"], { env });
  expect(code).toBe(1);
  expect(stderr).toMatch(/Add two[\s\S]*scripted/);
  expect(stdout).toMatch(/A scripted fault[\s\S]*src\/a\.ts:2[\s\S]*two\(\);[\s\S]*✗ FAILED/);
});

test("with no model the checks run alone, and it says how to add one", async () => {
  const { code, stdout } = await cli(staged(), []);
  expect(code).toBe(0);
  expect(stdout).toMatch(/AI_REVIEW_MODEL[\s\S]*✓ PASSED \(local checks only\)/);
});

test("an empty change is skipped, with a hint", async () => {
  const { code, stdout } = await cli(createRepo({ a: "1", b: "1" }).write({ a: "2", b: "2" }), []);
  expect(code).toBe(0);
  expect(stdout).toContain("2 files changed but not staged: try --all");
});

test("HTTP 401 is API_KEY_INVALID and exit 2, with no retry", async () => {
  const { env, requests } = await startModel(() => (response) => response.writeHead(401).end("{}"));
  const run = await cli(staged(), ["--format", "json"], {
    env: { ...env, AI_REVIEW_OPENAI_KEY: "not-a-real-key" },
  });
  expect([run.code, run.json().error.code, requests.length]).toEqual([2, "API_KEY_INVALID", 1]);
});

test("a secret gives exit 1 even when the model fails, and no format prints it", async () => {
  const token = fakeToken();
  const repo = staged().stage({ "key.ts": `use("${token}");\n` });
  const { env } = await startModel(() => (response) => response.writeHead(400).end("{}"));
  for (const flags of [["text"], ["json"], ["markdown"], ["sarif"], ["html"], ["text", "--preview"]]) {
    const { code, stdout, stderr } = await cli(repo, ["--format", ...flags], { env });
    expect(code).toBe(flags.length === 1 ? 1 : 0);
    expect(stdout).toContain("key.ts");
    expect(stdout + stderr).not.toContain(token.slice(4));
  }
});

test("--format html shows the diff, of a fresh review as of a saved one, and JSON gains none", async () => {
  const repo = staged().stage({ "notes.txt": "A <b>plain</b> line\n" });
  for (const command of ["review", "show-review"]) {
    const { code, stdout } = await cli(repo, [command, "--format", "html"]);
    expect([code, stdout.slice(0, 15)]).toEqual([0, "<!doctype html>"]);
    expect(stdout).toContain("<ins>A &lt;b&gt;plain&lt;/b&gt; line</ins>");
  }
  expect((await cli(repo, ["--format", "json"])).json()).not.toHaveProperty("diff");
});

test("control characters never reach the terminal, and colour only when it is wanted", async () => {
  const evil = "\x1b]0;owned\x07\x9b2J\r";
  const repo = staged().stage({ "src/a.ts": `one();${evil}\ntwo();\n`, [`b${evil}.ts`]: "x\n" });
  const { env } = await startModel(() => blocker({ title: evil, rationale: evil }));
  const controls = (text) => text.match(/[^\P{Cc}\n\t]/gu);
  for (const args of [["-m", evil], ["--preview"], ["--format", "json"], ["history"], ["--base", evil]]) {
    const { stdout, stderr } = await cli(repo, args, { env: { ...env, FORCE_COLOR: "1", NO_COLOR: "1" } });
    expect(controls(stdout + stderr)).toBeNull();
  }
  const coloured = await cli(repo, [], { env: { ...env, FORCE_COLOR: "1" } });
  expect(new Set(controls(coloured.stdout))).toEqual(new Set(["\x1b"]));
});

test("a silent model shows progress, and Ctrl-C stops the wait", async () => {
  const { env } = await startModel(() => () => {});
  const { child, output, done } = startCli(staged(), [], { env });
  await vi.waitFor(
    () => expect(output.stderr).toMatch(/Waiting for the model: 0 of 1 request done, \d+ s/),
    60_000,
  );
  child.kill("SIGINT");
  expect(await done).toMatchObject({ code: 130, stdout: "" });
});

test("a reader that leaves early changes no exit code", async () => {
  const { child, done } = startCli(staged().stage({ "key.ts": fakeToken() }), []);
  child.stdout.destroy();
  const { code, stderr } = await done;
  expect([code, stderr.includes("EPIPE")]).toEqual([1, false]);
});

test("each kind of change has its flag, from any folder", async () => {
  const repo = createRepo({ "src/a": "1\n" });
  repo.commit({ "src/b": "1\n" });
  repo.stage({ c: "1\n" }).write({ "src/a": "2\n", d: "1\n" });
  const files = async (...args) =>
    (await cli(repo, [...args, "--format", "json", "-C", repo.path("src")], { cwd: "/" }))
      .json()
      .coverage.map(({ file }) => file);
  expect(await files()).toEqual(["c"]);
  expect(await files("--unstaged")).toEqual(["src/a"]);
  expect(await files("review", "--all")).toEqual(["c", "d", "src/a"]);
  expect(await files("--all", "--files", "a,../{d,e}")).toEqual(["d", "src/a"]);
  expect(await files("--base", "HEAD~")).toEqual(["src/b"]);
  expect(await files("review-range", "HEAD~", "HEAD", "--ref", "main")).toEqual(["src/b"]);
});

test("a diff on standard input is reviewed outside a repository, and its coverage says how", async () => {
  const repo = staged();
  const input = Buffer.from(`\ufeff${repo.git("diff", "--cached").replaceAll("\n", "\r\n")}\r\n`, "utf16le");
  const { env } = await startModel(() => blocker());
  const run = await cli(repo, ["--diff", "-", "--format", "json"], { env, input, cwd: scratchDir() });
  expect(run.json()).toMatchObject({
    verdict: "fail",
    issues: [{ line_start: 2 }],
    coverage: [{ file: "src/a.ts", status: "reviewed", reason: expect.stringContaining("only its hunks") }],
  });
});

test("a preview prints each lens's messages and sends nothing", async () => {
  const { env, requests } = await startModel();
  const run = await cli(staged(), ["--preview", "--lens", "security,api", "--format", "json"], { env });
  expect(run.json().requests.map(({ lens, messages }) => [lens, messages.map(({ role }) => role)])).toEqual([
    ["security", ["system", "user"]],
    ["api", ["system", "user"]],
  ]);
  expect([run.code, requests.length]).toEqual([0, 0]);
});
