import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { createRepo, Repo, scratchDir } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { changeOf, open, outline, textAt } from "./open.js";

const ZERO = "0".repeat(40);
const EXPECTED = [["modified a -1 +2"], ["modified a -2 +3"], ["modified a -1 +3", "added sub/new +n"]];

function dirty(repo = createRepo({ a: "1\n", "sub/b": "b\n" })): Repo {
  return repo.stage({ a: "2\n" }).write({ a: "3\n", "sub/new": "n\n" });
}

async function uncommitted(repo: Repo, where: Parameters<typeof open>[1] = {}): Promise<string[][]> {
  const repository = await open(repo, where);
  return Promise.all(
    (["staged", "unstaged", "all"] as const).map(async (kind) => outline(await repository.change({ kind }))),
  );
}

function contents(dir: string): [string, string][] {
  const files = readdirSync(dir, { recursive: true, encoding: "utf8" }).filter((name) =>
    statSync(join(dir, name)).isFile(),
  );
  return files.map((name) => [name, readFileSync(join(dir, name), "base64")]);
}

test.each<[string, (repo: Repo) => unknown]>([
  ["nothing special", () => {}],
  ["index.lock held", (repo) => repo.write({ ".git/index.lock": "" })],
  [
    "a split index",
    (repo) => [repo.git("config", "core.splitIndex", "true"), repo.git("update-index", "--split-index")],
  ],
  ["a nested repository with no commit", (repo) => repo.git("init", "-q", "nest")],
  [
    "a replace ref",
    (repo) => [
      repo.git("replace", repo.git("rev-parse", "HEAD:a"), repo.git("rev-parse", ":a")),
      repo.git("config", "core.useReplaceRefs", "true"),
    ],
  ],
  ["attributes that hide text", (repo) => repo.write({ ".git/info/attributes": "* binary\n" })],
  [
    "settings that change a diff",
    (repo) => {
      repo.write({ ".git/info/attributes": "* diff=x\n" });
      const settings =
        "diff.external=false diff.noprefix=true diff.x.textconv=false color.ui=always core.abbrev=4 core.bigFileThreshold=1 diff.relative=true core.autocrlf=true core.safecrlf=true";
      for (const setting of settings.split(" ")) repo.git("config", ...setting.split("="));
    },
  ],
])("with %s, each kind is right from a subfolder and the repository stays as it was", async (_, arrange) => {
  const repo = dirty();
  arrange(repo);
  writeFileSync(repo.path(".git/hooks/post-index-change"), "#!/bin/sh\ntouch hook-ran\n", { mode: 0o755 });
  const before = contents(repo.dir);
  expect(await uncommitted(repo, { cwd: repo.path("sub"), env: { GIT_DIFF_OPTS: "-u0" } })).toEqual(EXPECTED);
  expect(contents(repo.dir)).toEqual(before);
});

test("--all has the files of nested repositories with no commit, but for the ignored ones", async () => {
  const repo = createRepo({ ".gitignore": "*.log\n" });
  for (const folder of ["app", "app/deep"]) repo.git("init", "-q", folder);
  repo.write({ "app/.gitignore": "out\n", "app/a.log": "1\n", "app/out": "1\n", "app/deep/a": "2\n" });
  const before = contents(repo.dir);
  expect(outline(await changeOf(repo, "all"))).toEqual(["added app/.gitignore +out", "added app/deep/a +2"]);
  expect(contents(repo.dir)).toEqual(before);
});

test("SHA-256, and a folder whose name holds a colon, a quote and a newline", async () => {
  const made = createRepo({ a: "1\n", "sub/b": "b\n" }, ["--object-format=sha256"]);
  const dir = `${made.dir}:"\nx`;
  renameSync(made.dir, dir);
  const repo = dirty(new Repo(dir, made.env));
  expect(await uncommitted(repo)).toEqual(EXPECTED);
  expect(await textAt(await changeOf(repo, "all"), "new", "sub/new")).toBe("n\n");
});

test("a linked worktree, also under a hook's GIT_DIR", async () => {
  const main = createRepo({ a: "1\n", "sub/b": "b\n" });
  main.git("worktree", "add", "-q", "../linked");
  const repo = dirty(new Repo(main.path("../linked"), main.env));
  const gitDir = main.path(".git/worktrees/linked");
  const where = { cwd: repo.path("sub"), env: { GIT_DIR: gitDir } };
  expect(await open(repo, where)).toMatchObject({
    root: repo.dir,
    gitDir,
    commonDir: main.path(".git"),
    prefix: "sub/",
  });
  expect(await uncommitted(repo, where)).toEqual(EXPECTED);
  expect(await changeOf(repo, "staged")).toMatchObject({
    branch: "linked",
    commit: repo.git("rev-parse", "HEAD"),
  });
});

test("a hook's relative variables", async () => {
  const repo = dirty();
  copyFileSync(repo.path(".git/index"), repo.path(".git/next"));
  repo.git("reset", "-q");
  expect(
    await uncommitted(repo, { cwd: repo.path("sub"), env: { GIT_INDEX_FILE: ".git/next", GIT_DIR: ".git" } }),
  ).toEqual(EXPECTED);
});

test("a sparse index deletes nothing", async () => {
  const repo = createRepo({ a: "1\n", "sub/b": "b\n", "far/c": "c\n" });
  repo.git("sparse-checkout", "set", "--sparse-index", "sub");
  expect(await uncommitted(dirty(repo))).toEqual(EXPECTED);
});

test("before the first commit, and intent to add", async () => {
  const repo = createRepo().write({ a: "1\n", b: "2\n" });
  expect(await uncommitted(repo)).toEqual([[], [], ["added a +1", "added b +2"]]);
  repo.git("add", "a");
  repo.git("add", "-N", "b");
  expect(await uncommitted(repo)).toEqual([["added a +1"], ["added b +2"], ["added a +1", "added b +2"]]);
  expect(await changeOf(repo, "staged")).toMatchObject({ branch: "main", commit: null });
});

test("an edit of the same size in the index's own second is seen", async () => {
  const repo = createRepo({ a: "1\n" });
  repo.git("config", "core.trustCtime", "false");
  utimesSync(repo.path("a"), 1000, 1000);
  repo.stage().write({ a: "2\n" });
  for (const path of ["a", ".git/index"]) utimesSync(repo.path(path), 1000, 1000);
  expect(outline(await changeOf(repo, "unstaged"))).toEqual(["modified a -1 +2"]);
});

test("a conflict stops staged, and the others see the disk", async () => {
  const repo = createRepo({ a: "1\n" });
  repo.git("branch", "other");
  repo.commit({ a: "theirs\n" });
  repo.git("checkout", "-q", "other");
  repo.commit({ a: "ours\n" });
  expect(() => repo.git("merge", "main")).toThrow();
  await expect(changeOf(repo, "staged")).rejects.toMatchObject({ code: "UNMERGED_PATHS" });
  expect(outline(await changeOf(repo, "unstaged"))).toEqual([
    "modified a +<<<<<<< HEAD +======= +theirs +>>>>>>> main",
  ]);
  // It starts from git's own merge, so the markers are new and the other side's line is not.
  expect(outline(await changeOf(repo, "all"))).toEqual([
    expect.stringMatching(/^modified a -<{7} \w+ \+<{7} HEAD ->{7} \w+ \+>{7} main$/),
  ]);
});

test("base and range, in a checkout and in a bare repository", async () => {
  const repo = createRepo({ a: "1\n" });
  repo.git("branch", "topic");
  repo.commit({ upstream: "u\n" });
  repo.git("checkout", "-q", "topic");
  repo.commit({ a: "2\n" }, "First\n\nWhy");
  const commit = repo.commit({ a: "3\n" }, "Second");
  repo.write({ unrelated: "x\n" }).git("tag", "-am", "Tag", "v1");
  repo.git("clone", "-q", "--bare", ".", "../bare");
  for (const cwd of [repo.dir, repo.path("../bare")]) {
    const base = await changeOf(repo, { kind: "base", ref: "main" }, { cwd });
    expect(outline(base)).toEqual(["modified a -1 +3"]);
    expect(base).toMatchObject({
      label: "main...HEAD",
      branch: "topic",
      commit,
      messages: ["First\n\nWhy", "Second"],
    });
    const range = await changeOf(repo, { kind: "range", old: ZERO, new: "v1", ref: "refs/heads/x" }, { cwd });
    expect(outline(range)).toEqual(["added a +3"]);
    expect(range).toMatchObject({ branch: "x", commit, messages: ["Start", "First\n\nWhy", "Second"] });
  }
  await expect(changeOf(repo, "staged", { cwd: repo.path("../bare") })).rejects.toMatchObject({
    code: "NO_WORK_TREE",
  });
  for (const ref of ["nope", "--all", "", "@{upstream}", "main\nmain", "HEAD:a"]) {
    await expect(changeOf(repo, { kind: "base", ref })).rejects.toMatchObject({ code: "UNKNOWN_REF" });
  }
  repo.git("clone", "-q", "--depth=1", "--no-single-branch", `file://${repo.dir}`, "../shallow");
  await expect(
    changeOf(repo, { kind: "base", ref: "origin/main" }, { cwd: repo.path("../shallow") }),
  ).rejects.toMatchObject({ code: "NO_MERGE_BASE", hint: expect.stringContaining("--unshallow") });
});

test("objects in quarantine are read", async () => {
  const repo = createRepo({ a: "1\n" });
  mkdirSync(repo.path(".git/incoming"));
  const commit = new Repo(repo.dir, {
    ...repo.env,
    GIT_OBJECT_DIRECTORY: ".git/incoming",
    GIT_ALTERNATE_OBJECT_DIRECTORIES: ".git/objects",
  }).commit({ a: "2\n" });
  const env = {
    GIT_DIR: ".",
    GIT_OBJECT_DIRECTORY: "incoming",
    GIT_QUARANTINE_PATH: "incoming",
    GIT_ALTERNATE_OBJECT_DIRECTORIES: "objects",
  };
  const repository = await open(repo, { cwd: repo.path(".git"), env });
  expect(repository.root).toBeNull();
  expect(outline(await repository.change({ kind: "range", old: `${commit}^`, new: commit }))).toEqual([
    "modified a -1 +2",
  ]);
});

test("an empty change says what else there is", async () => {
  const repo = createRepo({ a: "1\n" });
  expect((await changeOf(repo, "staged")).hint).toBe(
    "nothing is uncommitted: try --base <ref> to review a branch",
  );
  repo.write({ a: "2\n", b: "" });
  expect((await changeOf(repo, "staged")).hint).toBe("2 files changed but not staged: try --all");
  expect((await changeOf(repo.stage(), "unstaged")).hint).toBe(
    "2 files already staged: leave out --unstaged",
  );
});

test("each way of failing to open has its code", async () => {
  const repo = createRepo();
  const codeOf = (where: Parameters<typeof open>[1]) => open(repo, where).catch((error) => error.code);
  expect(await codeOf({ cwd: repo.path("nope") })).toBe("FILE_NOT_FOUND");
  expect(await codeOf({ cwd: repo.path("../home"), env: { LANGUAGE: "de" } })).toBe("NOT_A_REPOSITORY");
  expect(await codeOf({ env: { PATH: repo.path("../home") } })).toBe("GIT_NOT_FOUND");
  expect(await codeOf({ env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" } })).toBe("PERMISSION_DENIED");
  expect(await codeOf({ signal: AbortSignal.abort() })).toBe("ABORTED");
});

test("a signal stops a change, and closing removes the private objects", async () => {
  const [TMPDIR, stop] = [scratchDir(), new AbortController()];
  const repository = await open(dirty(), { env: { TMPDIR }, signal: stop.signal });
  const { trees } = await repository.change({ kind: "all" });
  const stopped = repository.change({ kind: "all" });
  stop.abort();
  await expect(stopped).rejects.toMatchObject({ code: "ABORTED" });
  await repository.close();
  await expect(trees?.new.read("a")).rejects.toMatchObject({ code: "ABORTED" });
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test("isTracked sees through case, symlinks and submodules", async () => {
  const repo = createRepo({ "Config/É.env": "" });
  symlinkSync("Config", repo.path("link"));
  repo.stage().git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},vendor`);
  const repository = await open(repo);
  const paths = ["config/é.env", repo.path("link/.env"), "./vendor/x/.env", "Config/.env", "linked/.env"];
  expect(await Promise.all(paths.map(repository.isTracked))).toEqual([true, true, true, false, false]);
});
