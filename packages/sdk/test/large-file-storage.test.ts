import { symlinkSync } from "node:fs";
import { answer, createRepo, fakeToken, modelIssue, Repo } from "@vetdiff/testkit";
import { describe, expect, test } from "vitest";
import { apply, snapshot } from "../src/index.js";
import { lines, reviewWith } from "./helpers.js";
import {
  ALL,
  addSubmodule,
  bareCopy,
  coverageOf,
  hashesBelow,
  hasProgram,
  lastCommit,
  patchOf,
  reviewWithTools,
  TURN,
  UNSTAGED,
} from "./where-content-lives.js";

const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 12\n`;
const NOT_HERE = "excluded: stored in Git LFS, and its content is not on this machine";

function withLfs(repo, files) {
  repo.git("lfs", "install", "--local");
  repo.commit({
    ".gitattributes": "*.sql filter=lfs diff=lfs merge=lfs -text\n*.png filter=lfs\n",
    ...files,
  });
  return repo;
}

describe.skipIf(!hasProgram("git-lfs"))("files in LFS (needs git-lfs)", () => {
  test("text is read and checked for secrets in every kind of change, and the repository stays as it was", async () => {
    const repo = withLfs(createRepo(), { "q.sql": "SELECT 1;\n" });
    await snapshot({ cwd: repo.dir, env: repo.env });
    repo.write({ "q.sql": `SELECT 1;\nDELETE FROM users;\n-- ${fakeToken()}\n` });
    const expectRead = async (options) => {
      const { result, prompt } = await reviewWith(repo, undefined, {
        ...options,
        settings: { cache: false },
      });
      expect([result.verdict, coverageOf(result)]).toEqual(["fail", { "q.sql": "reviewed" }]);
      expect(result.issues).toMatchObject([{ sources: ["secret"], line_start: 3 }]);
      expect(prompt).toContain("DELETE FROM users;");
      expect(prompt).not.toMatch(/oid sha256|ghp_/);
    };
    const before = hashesBelow(repo.dir);
    await expectRead(ALL);
    await expectRead(UNSTAGED);
    await reviewWith(repo);
    expect(hashesBelow(repo.dir)).toEqual(before);
    await expectRead(TURN);
    repo.stage();
    await expectRead({});
    await expectRead(patchOf(repo, "--cached"));
    await expectRead(patchOf(repo, "--cached", "-U0"));
    repo.commit();
    await expectRead(lastCommit(repo));
  });

  test("a secret that one commit adds and the next removes is found", async () => {
    const repo = withLfs(createRepo(), { "q.sql": "SELECT 1;\n" });
    repo.commit({ "q.sql": `-- ${fakeToken()}\n` });
    repo.commit({ "q.sql": "SELECT 2;\n" });
    const { result } = await reviewWith(repo, undefined, { change: { kind: "base", ref: "HEAD~2" } });
    expect([result.verdict, result.issues]).toMatchObject(["fail", [{ file: "q.sql", sources: ["secret"] }]]);
  });

  test("a fix applies to the file on disk", async () => {
    const repo = withLfs(createRepo(), {}).stage({ "q.sql": "DELETE FROM users;\n" });
    const fault = { file: "q.sql", line_start: 1, line_end: 1, quote: "DELETE FROM users;" };
    const { result } = await reviewWith(repo, () =>
      answer([modelIssue({ ...fault, replacement: "SELECT 1;" })]),
    );
    await apply({ cwd: repo.dir, env: repo.env, issue: result.issues[0].id });
    expect(repo.read("q.sql")).toBe("SELECT 1;\n");
  });

  test("the objects of a submodule, and those in lfs.storage, are found", async () => {
    const repo = createRepo({ "a.js": "let a;\n" });
    repo.git("config", "lfs.storage", "elsewhere");
    const lib = withLfs(addSubmodule(repo, "lib", { "a.js": "let a;\n" }), {});
    withLfs(repo, {});
    lib.commit({ "inner.sql": "SELECT 1;\n" });
    const { result } = await reviewWith(repo.stage({ "outer.sql": "SELECT 2;\n" }));
    expect(coverageOf(result)).toEqual({ "lib/inner.sql": "reviewed", "outer.sql": "reviewed" });
  });

  test("without its object a file is excluded, on a server and in a patch", async () => {
    const repo = withLfs(createRepo(), { "q.sql": "SELECT 1;\n" });
    repo.commit({ "q.sql": "SELECT 2;\n" });
    const server = bareCopy(repo);
    for (const options of [lastCommit(repo), patchOf(repo, "HEAD^")]) {
      const { result } = await reviewWith(server, undefined, options);
      expect([result.verdict, coverageOf(result)]).toEqual(["skipped", { "q.sql": NOT_HERE }]);
    }
    const outside = await reviewWith(new Repo(repo.env.HOME, repo.env), undefined, patchOf(repo, "HEAD^"));
    expect(coverageOf(outside.result)).toEqual({
      "q.sql": "excluded: stored in Git LFS, and the patch holds only its pointer",
    });
  });

  test("large data, in one file or in many, is excluded and only searched for secrets", async () => {
    const repo = withLfs(createRepo(), {});
    await snapshot({ cwd: repo.dir, env: repo.env });
    repo.write({ "dump.sql": `${"INSERT INTO t VALUES (1);\n".repeat(20_000)}-- ${fakeToken()}\n` });
    repo.write({ "image.png": Buffer.alloc(300_000, "\0\x01\x02") });
    for (let part = 0; part < 6; part++)
      repo.write({ [`${part}.sql`]: lines(250, () => `-- ${part}`.padEnd(999)) });
    for (const options of [TURN, ALL]) {
      const { result } = await reviewWith(repo, undefined, options);
      expect(result.issues).toMatchObject([{ file: "dump.sql", sources: ["secret"], line_start: 20_001 }]);
      expect(coverageOf(result)).toMatchObject({
        "3.sql": "reviewed",
        "4.sql": "excluded: stored in Git LFS, of which a review reads 1 MB at most",
        "dump.sql": expect.stringMatching(/^excluded: stored in Git LFS, and too large to review/),
        "image.png": "excluded: binary file",
      });
    }
  });

  test("the model reads an unchanged file, and a search says that it did not look there", async () => {
    const repo = withLfs(createRepo(), { "q.sql": "SELECT needle;\n" });
    repo.commit({ "a.js": "let a;\n" });
    const calls = [
      ["read_file", { path: "q.sql" }],
      ["search", { text: "needle" }],
    ];
    expect((await reviewWithTools(repo, calls, lastCommit(repo))).answers).toEqual([
      expect.stringContaining("1  SELECT needle;"),
      expect.stringContaining("Not searched: files that are encrypted or stored outside git (q.sql)."),
    ]);
    const { answers } = await reviewWithTools(bareCopy(repo), calls, lastCommit(repo));
    expect(answers[0]).toContain("stored in Git LFS, and its content is not on this machine");
  });
});

test("a pointer is told by all of its content, and not by an attribute or a first line", async () => {
  const key = `SHA256E-s12--${"b".repeat(64)}.csv`;
  const repo = createRepo({ ".gitattributes": "*.sh filter=lfs\n" });
  symlinkSync(`.git/annex/objects/Xk/9q/${key}/${key}`, repo.path("locked.csv"));
  repo.stage({
    "real.json": POINTER,
    "unlocked.csv": `/annex/objects/${key}\n`,
    "below-lfs.sh": `${POINTER}rm -rf one\n`,
    "below-annex.sh": `/annex/objects/${key}\nrm -rf two\n`,
  });
  for (const options of [{}, patchOf(repo, "--cached")]) {
    expect(coverageOf((await reviewWith(repo, undefined, options)).result)).toEqual({
      "below-annex.sh": "reviewed",
      "below-lfs.sh": "reviewed",
      "locked.csv": "excluded: stored in git-annex",
      "real.json": NOT_HERE,
      "unlocked.csv": "excluded: stored in git-annex",
    });
  }
});

test("a file that leaves LFS is read whole", async () => {
  const repo = createRepo({ "q.sql": POINTER }).stage({ "q.sql": "DELETE FROM users;\n" });
  const { result, prompt } = await reviewWith(repo);
  expect(coverageOf(result)).toEqual({ "q.sql": "reviewed" });
  expect(prompt).toContain("DELETE FROM users;");
});
