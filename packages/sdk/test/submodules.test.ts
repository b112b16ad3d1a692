import { symlinkSync } from "node:fs";
import { answer, createRepo, fakeToken, modelIssue, Repo } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { apply, undo } from "../src/index.js";
import { lines, reviewWith } from "./helpers.js";
import {
  ALL,
  addSubmodule,
  bareCopy,
  coverageOf,
  hashesBelow,
  lastCommit,
  patchOf,
  reviewWithTools,
  UNSTAGED,
} from "./where-content-lives.js";

const LEAK = `export const token = "${fakeToken()}";\n`;
const LARGE = { "big.js": lines(30_000, (n) => `export const upstream${n} = ${n};`), "a.js": "let a;\n" };

function project() {
  const repo = createRepo({ "main.js": "let main;\n" });
  const lib = addSubmodule(repo, "deps/lib", { "a.js": "export const a = 1;\n" });
  repo.commit();
  return { repo, lib };
}

const blockers = (result) => result.issues.map(({ file, sources }) => `${file} ${sources}`);

test.each([
  ["no setting", []],
  ["submodule.<name>.ignore", ["submodule.deps/lib.ignore", "all"]],
  ["diff.ignoreSubmodules", ["diff.ignoreSubmodules", "all"]],
])("with %s, uncommitted work in a submodule is read, and nothing changes", async (_, setting) => {
  const { repo, lib } = project();
  if (setting.length > 0) repo.git("config", ...setting);
  lib.write({ "a.js": LEAK, "new.js": "let untracked;\n" });
  const before = hashesBelow(repo.dir);

  const { result, prompt } = await reviewWith(repo, undefined, ALL);
  expect(coverageOf(result)).toEqual({ "deps/lib/a.js": "reviewed", "deps/lib/new.js": "reviewed" });
  expect([result.verdict, ...blockers(result)]).toEqual(["fail", "deps/lib/a.js secret"]);
  expect(prompt).toContain("let untracked;");
  expect(prompt).not.toContain(fakeToken());
  const unstaged = await reviewWith(repo, undefined, UNSTAGED);
  expect(coverageOf(unstaged.result)).toEqual({ "deps/lib/a.js": "reviewed" });
  expect((await reviewWith(repo)).result.hint).toBe("1 file changed but not staged: try --all");
  expect(hashesBelow(repo.dir)).toEqual(before);
});

test("a clean submodule makes no change, and an untracked file in it makes a hint", async () => {
  const { repo, lib } = project();
  expect((await reviewWith(repo, undefined, ALL)).result.coverage).toEqual([]);
  lib.write({ "new.js": "let untracked;\n" }).git("config", "status.showUntrackedFiles", "no");
  expect((await reviewWith(repo, undefined, UNSTAGED)).result.hint).toBe("1 file untracked: try --all");
});

test("a submodule of a submodule is read", async () => {
  const { repo, lib } = project();
  const inner = addSubmodule(lib, "inner", { "b.js": "let b;\n" });
  lib.commit();
  repo.commit();
  inner.write({ "b.js": LEAK });
  const { result } = await reviewWith(repo, undefined, ALL);
  expect(coverageOf(result)).toEqual({ "deps/lib/inner/b.js": "reviewed" });
  expect(result.verdict).toBe("fail");
});

test("a nested repository is read with its commits, and another worktree without them", async () => {
  const repo = createRepo({ "main.js": "let main;\n" });
  repo.git("init", "-q", "app");
  const app = new Repo(repo.path("app"), repo.env);
  app.commit({ "a.js": LEAK });
  app.write({ "b.js": "let b;\n" });
  repo.git("worktree", "add", "-q", "other");
  repo.write({ "other/c.js": "let c;\n" });
  const { result } = await reviewWith(repo, undefined, ALL);
  expect(coverageOf(result)).toEqual({
    "app/a.js": "reviewed",
    "app/b.js": "reviewed",
    "other/c.js": "reviewed",
    other: "excluded: another worktree of this repository: its commits were not read",
  });
  expect(blockers(result)).toEqual(["app/a.js secret"]);
});

test("a bump is read as the diff of its commits, in every kind of change", async () => {
  const { repo, lib } = project();
  lib.commit({ "a.js": LEAK });
  const expectRead = async (options) => {
    const { result } = await reviewWith(repo, undefined, options);
    expect([result.verdict, coverageOf(result)]).toEqual(["fail", { "deps/lib/a.js": "reviewed" }]);
  };
  await expectRead(UNSTAGED);
  await expectRead(patchOf(repo));
  repo.stage();
  lib.write({ "not-staged.js": "let b;\n" });
  await expectRead({});
  repo.commit();
  await expectRead({ change: { kind: "base", ref: "HEAD^" } });
  repo.git("submodule", "deinit", "-q", "-f", "deps/lib");
  await expectRead(lastCommit(repo));
});

test("a bump whose commits are not at hand is named as unread, and stops nothing", async () => {
  const { repo, lib } = project();
  lib.commit({ "a.js": "export const a = 2;\n" });
  repo.commit();
  const server = bareCopy(repo);
  const { result, requests } = await reviewWith(server, undefined, lastCommit(repo));
  expect([result.verdict, requests.length, result.notices]).toEqual([
    "skipped",
    0,
    ["Not read, nor checked for secrets: deps/lib."],
  ]);
  expect(coverageOf(result)["deps/lib"]).toMatch(/^excluded: submodule: its commits are not on this machine/);
  const outside = await reviewWith(new Repo(repo.env.HOME, repo.env), undefined, patchOf(repo, "HEAD^"));
  expect(coverageOf(outside.result)["deps/lib"]).toMatch(/^excluded: submodule: the patch names its commit/);
});

test("a large submodule's commits are named and not sent, while edits in it are read", async () => {
  const repo = createRepo({ "main.js": "let main;\n" });
  addSubmodule(repo, "big", LARGE).write({ "a.js": LEAK });
  const { result, prompt } = await reviewWith(repo, undefined, ALL);
  expect(coverageOf(result)).toEqual({
    ".gitmodules": "reviewed",
    "big/a.js": "reviewed",
    big: "excluded: submodule: the commits from its remote change over 512 KB, and were not read",
  });
  expect(result.verdict).toBe("fail");
  expect(prompt).not.toContain("upstream1");
});

test("commits that were made here are read whatever their size", async () => {
  const repo = createRepo({ "main.js": "let main;\n" });
  addSubmodule(repo, "big", LARGE).commit({ "a.js": LEAK });
  repo.git("init", "-q", "app");
  new Repo(repo.path("app"), repo.env).commit({ "notes.txt": LARGE["big.js"], "a.js": LEAK });
  const { result } = await reviewWith(repo, undefined, { ...ALL, files: ["big", "app/a.js"] });
  expect(Object.keys(coverageOf(result)).sort()).toEqual(["app/a.js", "big", "big/a.js"]);
  expect(blockers(result).sort()).toEqual(["app/a.js secret", "big/a.js secret"]);
});

test("a submodule that is moved or removed is not read again", async () => {
  const { repo } = project();
  repo.git("mv", "deps/lib", "lib");
  expect(coverageOf((await reviewWith(repo)).result)).toEqual({
    ".gitmodules": "reviewed",
    lib: "excluded: submodule: it was moved, and its commit is the same",
    "deps/lib": "excluded: submodule: it was removed, and its files were not read",
  });
});

test("files in a submodule's folder with no repository make the review incomplete", async () => {
  const { repo } = project();
  repo.git("submodule", "deinit", "-q", "-f", "deps/lib");
  expect((await reviewWith(repo, undefined, ALL)).result.verdict).toBe("skipped");
  repo.write({ "deps/lib/a.js": LEAK });
  const { result } = await reviewWith(repo, undefined, ALL);
  expect([result.verdict, Object.keys(coverageOf(result))]).toEqual(["incomplete", ["deps/lib"]]);
});

test("a patch for an issue in a submodule applies to its file, and can be undone", async () => {
  const { repo, lib } = project();
  lib.write({ "a.js": "export const a = 1 / 0;\n" });
  const fault = { file: "deps/lib/a.js", line_start: 1, line_end: 1, quote: "export const a = 1 / 0;" };
  const script = () => answer([modelIssue({ ...fault, replacement: "export const a = 0;" })]);
  const { result } = await reviewWith(repo, script, ALL);
  const where = { cwd: repo.dir, env: repo.env };
  await apply({ ...where, issue: result.issues[0].id });
  expect(lib.read("a.js")).toBe("export const a = 0;\n");
  await undo(where);
  expect(lib.read("a.js")).toBe("export const a = 1 / 0;\n");
});

test("the model reads and searches a submodule, or is told why it cannot", async () => {
  const { repo } = project();
  repo.commit({ "main.js": 'import { a } from "./deps/lib/a.js";\nconsole.log(a);\n' });
  const calls = [
    ["read_file", { path: "deps/lib/a.js" }],
    ["search", { text: "const a = 1" }],
  ];
  const here = await reviewWithTools(repo, calls, lastCommit(repo));
  for (const text of here.answers) expect(text).toContain("File: deps/lib/a.js\n1  export const a = 1;");
  const onServer = await reviewWithTools(bareCopy(repo), calls, lastCommit(repo));
  expect(onServer.answers).toEqual([
    expect.stringContaining("deps/lib is a submodule whose files are not on this machine"),
    expect.stringContaining("Not searched: submodules that are not on this machine (deps/lib)."),
  ]);
  expect([...here.result.issues, ...onServer.result.issues]).toEqual([]);
});

test("the model is told the true reason for each other file that it cannot read", async () => {
  const repo = createRepo({
    "src/a.js": "let a;\n",
    "image.png": "\0\x01\x02",
    "huge.txt": "word\n".repeat(1e6),
  });
  symlinkSync("src", repo.path("link"));
  repo.commit({ ".env": "A=1\n" });
  repo.stage({ "src/a.js": "let b;\n" });
  const reads = ["image.png", "huge.txt", "link/a.js", ".env"].map((path) => ["read_file", { path }]);
  const { answers } = await reviewWithTools(repo, [...reads, ["search", { text: "word" }]]);
  expect(answers).toEqual(
    [
      "That file is binary.",
      "That file is too large to read",
      "below link, which is a symbolic link",
      "kept from the review",
      "Not searched: files that are too large (huge.txt); files that are kept from the review",
    ].map((text) => expect.stringContaining(text)),
  );
});
