import {
  chmodSync,
  linkSync,
  mkdirSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { createRepo, scratchDir } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { contentsOf, text, turnOf } from "./turn-of.js";

test("every kind of change goes back exactly, and undo and redo walk it", async () => {
  const utf16 = (words) => Buffer.from(`\ufeff${text(words)}`, "utf16le");
  const repo = createRepo({
    edited: "1\n",
    gone: "1\n",
    script: "1\n",
    binary: "\0\x01",
    wide: utf16("a b c"),
    "dir/in": "1\n",
    file: "1\n",
  });
  repo.write({ "private.key": "untracked\n", typed: "1\n", "linked/in": "1\n" });
  symlinkSync("edited", repo.path("link"));
  mkdirSync(repo.path("empty"));
  for (const [path, bits] of [
    ["private.key", 0o600],
    ["edited", 0o440],
    ["script", 0o750],
  ])
    chmodSync(repo.path(path), bits);
  await sleep(20);
  const turn = turnOf(repo);
  const before = contentsOf(repo.dir);
  await turn.snapshot();
  await sleep(20);

  const outside = scratchDir();
  chmodSync(repo.path("edited"), 0o640);
  repo.write({
    gone: null,
    "private.key": null,
    dir: null,
    file: null,
    link: null,
    typed: null,
    linked: null,
  });
  repo.write({
    edited: "2\n",
    binary: "\0\x02",
    wide: utf16("A b C"),
    dir: "a file\n",
    "file/now": "a folder\n",
    "new/deep/er": "",
    "empty/one": "1",
  });
  chmodSync(repo.path("edited"), 0o440);
  chmodSync(repo.path("script"), 0o640);
  chmodSync(repo.path("empty/one"), 0o700);
  for (const [target, path] of [
    ["gone", "link"],
    ["edited", "typed"],
    [outside, "linked"],
  ])
    symlinkSync(target, repo.path(path));
  const after = contentsOf(repo.dir);

  expect((await turn.changes()).files.find(({ path }) => path === "wide").hunks).toMatchObject([
    { kind: "file" },
  ]);
  expect(await turn.reject()).toMatchObject({ skipped: [], remaining: 0 });
  expect([contentsOf(repo.dir), contentsOf(outside)]).toEqual([before, {}]);
  await turn.undo();
  expect(contentsOf(repo.dir)).toEqual(after);
  await turn.redo();
  expect([contentsOf(repo.dir), await turn.pending()]).toEqual([before, []]);
});

test("a hard link stays one, and a mode is decided apart from the lines", async () => {
  const repo = createRepo({ f: text("a b long") });
  const twin = `${scratchDir()}/twin`;
  linkSync(repo.path("f"), twin);
  const turn = turnOf(repo);
  await turn.snapshot();
  repo.write({ f: text("a b much longer") });
  chmodSync(repo.path("f"), 0o755);
  const [, lines] = await turn.ids();
  await turn.reject([lines]);
  expect([repo.read("f"), statSync(twin).nlink, statSync(twin).mode & 0o777]).toEqual([
    text("a b long"),
    2,
    0o755,
  ]);
  expect((await turn.changes()).files[0].hunks).toMatchObject([{ kind: "file", note: "made executable" }]);
});

test("the user's index, refs and objects stay as they are", async () => {
  const repo = createRepo({ a: "1\n", b: text("a b c") }).stage({ a: "staged\n" });
  repo.git("gc", "-q");
  utimesSync(repo.path("b"), 1, 1);
  const before = contentsOf(repo.path(".git"), "vetdiff");
  const turn = turnOf(repo);
  await turn.changes();
  await turn.snapshot();
  repo.write({ b: text("A b C"), c: "new\n" });
  await turn.accept([(await turn.ids())[0]]);
  await turn.reject();
  await turn.undo();
  await turn.redo();
  await turn.apply("--- a/b\n+++ b/b\n@@ -1,3 +1,3 @@\n A\n-b\n+B\n c\n");
  await turn.snapshot({ force: true });
  expect(contentsOf(repo.path(".git"), "vetdiff")).toEqual(before);
});

test.each([
  ["is removed", (repo) => rmSync(repo.path(".git/vetdiff"), { recursive: true }), "NO_SNAPSHOT"],
  [
    "loses its objects",
    (repo) => rmSync(repo.path(".git/vetdiff/shadow"), { recursive: true }),
    "SNAPSHOT_DAMAGED",
  ],
  [
    "has a torn record",
    (repo) => truncateSync(repo.path(".git/vetdiff/turn/state.json"), 40),
    "SNAPSHOT_DAMAGED",
  ],
])("when the store %s, a reject is refused and a forced snapshot starts afresh", async (_, damage, code) => {
  const repo = createRepo({ f: "1\n" }).write({ mine: "untracked\n" });
  const turn = turnOf(repo);
  await turn.snapshot();
  damage(repo.write({ f: "2\n" }));
  await expect(turn.reject()).rejects.toMatchObject({ code });
  await turn.snapshot({ force: true });
  repo.write({ f: "3\n" });
  await turn.reject();
  expect([repo.read("f"), repo.read("mine")]).toEqual(["2\n", "untracked\n"]);
});

test("a record of a newer format is not replaced, even by force", async () => {
  const repo = createRepo({ f: "1\n" });
  await turnOf(repo).snapshot();
  writeFileSync(repo.path(".git/vetdiff/turn/state.json"), '{"format": 99}');
  await expect(turnOf(repo).snapshot({ force: true })).rejects.toMatchObject({ code: "FORMAT_TOO_NEW" });
});

test("a failed snapshot does not leave the older one in disguise", async () => {
  const repo = createRepo({ f: "1\n" });
  const turn = turnOf(repo);
  await turn.snapshot();
  repo.write({ f: "mine\n" });
  const failing = (store) =>
    new Proxy(store, {
      get: (_, key) =>
        key === "capture"
          ? () => Promise.reject(new Error("No space"))
          : (store[key].bind?.(store) ?? store[key]),
    });
  await expect(turnOf(repo, failing).snapshot()).rejects.toThrow("No space");
  await expect(turn.reject()).rejects.toMatchObject({ code: "SNAPSHOT_FAILED" });
  await turn.snapshot();
  expect((await turn.changes()).notices).toEqual([]);
});

test("after `git init` in a subfolder, only the last edit goes", async () => {
  const repo = createRepo({ "sub/f": "1\n" });
  const turn = turnOf(repo);
  await turn.snapshot();
  repo.write({ "sub/f": "2\n" }).git("init", "-q", "sub");
  await turn.snapshot();
  repo.write({ "sub/f": "3\n" });
  await turn.reject();
  expect([repo.read("sub/f"), repo.exists("sub/.git")]).toEqual(["2\n", true]);
});

test("after the agent commits and git collects garbage, the files go back and the commit stays", async () => {
  const repo = createRepo({ f: "1\n" }).write({ f: "mine\n" });
  const turn = turnOf(repo);
  await turn.snapshot();
  const commit = repo.commit({ f: "agent\n", g: "new\n" });
  repo.git("gc", "-q", "--prune=now");
  await turn.reject();
  expect([repo.read("f"), repo.exists("g"), repo.git("rev-parse", "main")]).toEqual([
    "mine\n",
    false,
    commit,
  ]);
});

test("files that an emptied .gitignore reveals are never deleted, even a turn or an undo later", async () => {
  const repo = createRepo({ ".gitignore": ".env\nbuild/\n" }).write({
    ".env": "KEY=1\n",
    "build/out": "1\n",
  });
  const before = contentsOf(repo.dir);
  const turn = turnOf(repo);
  await turn.prompt();
  repo.write({ ".gitignore": "" });
  await turn.prompt();
  await turn.snapshot({ force: true });
  await turn.undo();
  await expect(turn.reject([(await turn.ids())[0]], { force: true })).rejects.toMatchObject({
    code: "NOT_RESTORABLE",
  });
  expect((await turn.reject()).skipped.map(({ path }) => path)).toEqual([".env", "build/out"]);
  expect([contentsOf(repo.dir), await turn.pending()]).toEqual([before, []]);
});

test("a file too large for the snapshot is shown as changed, and left alone", async () => {
  const repo = createRepo({ f: "1\n" }).write({ big: "" });
  truncateSync(repo.path("big"), 40 * 2 ** 20);
  const turn = turnOf(repo);
  await turn.snapshot();
  repo.write({ big: "small now\n", f: "2\n" });
  expect((await turn.reject()).skipped).toMatchObject([
    { path: "big", reason: expect.stringContaining("too large") },
  ]);
  expect([repo.read("big"), repo.read("f")]).toEqual(["small now\n", "1\n"]);
});

test("a deleted file is not restored over a folder that holds an ignored one", async () => {
  const repo = createRepo({ ".gitignore": "*.log\n", f: "1\n" });
  const turn = turnOf(repo);
  await turn.snapshot();
  repo.write({ f: null }).write({ "f/a.log": "kept\n" });
  expect((await turn.reject()).skipped).toMatchObject([{ path: "f", reason: "f/a.log is in its way" }]);
});

test("under autocrlf, rejecting one of two hunks changes no line ending", async () => {
  const repo = createRepo();
  repo.git("config", "core.autocrlf", "true");
  repo.commit({ f: "a\r\nb\r\nc\r\n" });
  const turn = turnOf(repo);
  await turn.snapshot();
  repo.write({ f: "A\r\nb\r\nC\r\n" });
  await turn.reject([(await turn.ids())[0]]);
  expect(repo.read("f")).toBe("a\r\nb\r\nC\r\n");
});

test.each([
  [0, "a\nb\nc"],
  [1, "top\na\nb"],
])("a file with no final newline gains lines, and rejecting hunk %i joins none", async (index, expected) => {
  const repo = createRepo({ f: "a\nb" });
  const turn = turnOf(repo);
  await turn.snapshot();
  repo.write({ f: "top\na\nb\nc" });
  await turn.reject([(await turn.ids())[index]]);
  expect(repo.read("f")).toBe(expected);
});

test("a path is literal, and from the current folder", async () => {
  const repo = createRepo({ "app/[id]/p": "1", "app/i/p": "1", p: "1", "app/p": "1" });
  const turn = turnOf(repo);
  await turn.snapshot();
  repo.write({ "app/[id]/p": "2", "app/i/p": "2", p: "2" });
  await turn.reject(["[id]/p"], { prefix: "app/" });
  await expect(turn.reject(["p"], { prefix: "app/" })).rejects.toMatchObject({ code: "NO_MATCHING_FILES" });
  expect(["app/[id]/p", "app/i/p", "p"].map((path) => repo.read(path))).toEqual(["1", "2", "2"]);
});

test("with no snapshot, files are compared with HEAD as a checkout would write it", async () => {
  const repo = createRepo({ ".gitattributes": "* eol=crlf\n", ".gitignore": ".env\n", f: text("a b c") });
  repo.write({ f: "A\r\nb\r\nC\r\n", ".env": "KEY=1\n", ".gitignore": "" });
  const turn = turnOf(repo);
  expect(await turn.changes()).toMatchObject({ snapshot: null, notices: [expect.stringContaining("HEAD")] });
  await turn.accept([(await turn.ids()).at(-1)]);
  await expect(turn.reject()).rejects.toMatchObject({ code: "NO_SNAPSHOT" });
  await turn.reject([], { fromHead: true });
  expect([repo.read("f"), repo.read(".env")]).toEqual(["a\r\nb\r\nC\r\n", "KEY=1\n"]);
});

test("undo and redo refuse to overwrite a later edit", async () => {
  const repo = createRepo({ f: "1\n", g: "1\n" });
  const turn = turnOf(repo);
  await expect(turn.undo()).rejects.toMatchObject({ code: "JOURNAL_EMPTY" });
  await turn.snapshot();
  repo.write({ f: "2\n", g: "2\n" });
  await turn.reject();
  for (const [walk, stays] of [
    [turn.undo, "1\n"],
    [turn.redo, "2\n"],
  ]) {
    repo.write({ g: "later\n" });
    await expect(walk()).rejects.toMatchObject({ code: "FILE_CHANGED" });
    expect([repo.read("f"), repo.read("g")]).toEqual([stays, "later\n"]);
    repo.write({ g: stays });
    await walk();
  }
});

test("staging takes only the fully decided paths that were clean before the turn", async () => {
  const repo = createRepo({
    clean: "1\n",
    dirty: text("a b c"),
    partly: text("a b c"),
    gone: "1\n",
    staged: "1\n",
  });
  repo.write({ dirty: text("mine b c"), notes: "untracked\n" });
  const turn = turnOf(repo);
  await turn.snapshot();
  repo
    .write({
      clean: "2\n",
      dirty: text("mine b C"),
      partly: text("A b C"),
      gone: null,
      added: "1\n",
      staged: "2\n",
    })
    .git("add", "staged");
  const partly = (await turn.changes()).files.find(({ path }) => path === "partly").hunks[0].id;
  await turn.accept(["clean"]);
  await turn.reject(["staged"]);
  const { notices } = await turn.accept(["dirty", "gone", "added", partly], { stage: true });
  expect(repo.git("diff", "--cached", "--name-status", "--no-renames")).toBe("A\tadded\nM\tclean\nD\tgone");
  expect(notices).toEqual([
    expect.stringMatching(/^dirty was not staged: .*unstaged/),
    expect.stringMatching(/^partly was not staged/),
  ]);
});
