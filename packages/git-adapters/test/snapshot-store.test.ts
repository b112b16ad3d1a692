import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { spliceLines } from "@vetdiff/core";
import { createRepo } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { long, outline } from "./open.js";
import { addSubmodule, conflict, filesIn, filler, storeOf } from "./snapshots.js";

test("editTree replaces files above and below, and compareTrees keeps git's order", async () => {
  const store = await storeOf(createRepo({ a: "a", "a.b": "b", "d/x": "x", "e/y": "y", "k/z": "z" }));
  const { tree } = await store.capture();
  const version = { mode: "100644", blob: await store.writeBlob(Buffer.from("new"), { durable: true }) };
  const edited = await store.editTree(tree, [
    ["a/in", version],
    ["a", null],
    ["a.b", version],
    ["d", version],
    ["e/y", null],
    ["k", null],
  ]);
  expect(await filesIn(store, edited)).toEqual({ "a.b": "new", "a/in": "new", d: "new", "k/z": "z" });
  expect((await store.compareTrees(tree, edited)).map(({ path }) => path)).toEqual([
    "a",
    "a.b",
    "a/in",
    "d",
    "d/x",
    "e/y",
  ]);
  await expect(store.editTree(tree, [["../x", version]])).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
});

test("compareBlobs gives edits that splice any bytes", async () => {
  const store = await storeOf(createRepo());
  const texts = ["", "a\nb", "a\nb\nc\n", "\0\r@@ -9 +9 @@\r\n\xff\nb\n"].map((text) =>
    Buffer.from(text, "latin1"),
  );
  const pairs = texts.flatMap((old) => texts.map((current) => [old, current] as const));
  const ids = pairs.map(
    async ([old, current]) => [await store.writeBlob(old), await store.writeBlob(current)] as const,
  );
  const edits = await store.compareBlobs(await Promise.all(ids));
  expect(pairs.map(([old, current], at) => spliceLines(old, current, edits[at] ?? []))).toEqual(
    pairs.map((pair) => pair[1]),
  );
  expect(edits[6]).toEqual([{ oldFrom: 1, oldTo: 2, newFrom: 1, newTo: 3 }]);
});

test("change finds renames and names HEAD", async () => {
  const repo = createRepo({ a: long("a"), f: "1\n" });
  const store = await storeOf(repo);
  const before = await store.capture();
  repo.write({ a: null, b: long("a"), f: "2\n" });
  const change = await store.change(before.tree, (await store.capture()).tree);
  expect(outline(change)).toEqual(["renamed b", "modified f -1 +2"]);
  expect(change).toMatchObject({
    kind: "turn",
    label: "pending hunks",
    branch: "main",
    commit: repo.git("rev-parse", "HEAD"),
  });
});

test("prune frees old garbage and linked packs, and keeps whole what is kept or recent", async () => {
  const repo = createRepo({ f: "committed", ...filler() });
  repo.git("gc", "-q");
  const store = await storeOf(repo);
  const treeWith = async (text: string) => {
    repo.write({ n: text });
    return (await store.capture()).tree;
  };
  const [kept, dropped, read] = [
    await treeWith("kept"),
    await treeWith("dropped"),
    await treeWith("being read"),
  ];
  await treeWith("latest");
  const shadow = join(store.dir, "shadow");
  for (const name of readdirSync(shadow, { recursive: true, encoding: "utf8" }))
    utimesSync(join(shadow, name), 1, 1);
  await store.prune([kept]);
  expect(await store.version(dropped, "n")).not.toBeNull();
  await store.change(kept, read);
  for (let n = 0; n < 2000; n++) await store.writeBlob(Buffer.from(`${n}`));
  const linked = readdirSync(join(shadow, "objects/pack"));
  await store.prune([kept, "1".repeat(40)]);

  const fresh = await storeOf(repo);
  expect(await filesIn(fresh, kept)).toEqual({ f: "committed", n: "kept" });
  expect(await filesIn(fresh, read)).toEqual({ f: "committed", n: "being read" });
  await expect(fresh.version(dropped, "n")).rejects.toMatchObject({ code: "SNAPSHOT_DAMAGED" });
  expect(await filesIn(fresh, (await fresh.capture()).tree)).toEqual({ f: "committed", n: "latest" });
  const packs = readdirSync(join(shadow, "objects/pack")).filter((name) => name.endsWith(".pack"));
  expect([linked.length, packs.length, linked.includes(packs[0] ?? "")]).toEqual([2, 1, false]);
});

test.each<[string[][], string | null]>([
  [
    [
      ["commit", "--allow-empty", "-m", "reset: no"],
      ["commit", "--amend", "--allow-empty", "-m", "b"],
    ],
    null,
  ],
  [[["checkout", "side"]], "from main to side"],
  [[["pull", "--no-rebase", "--no-edit", ".", "side"]], "by a pull"],
  [
    [
      ["rebase", "side"],
      ["commit", "--allow-empty", "-m", "a"],
    ],
    "by a rebase",
  ],
  [[["reset", "--hard", "HEAD~"]], "by a reset"],
  [
    [
      ["commit", "--allow-empty", "-m", "a"],
      ["reflog", "expire", "--expire=now", "--all"],
    ],
    "in a way that the reflog does not explain",
  ],
])("movedSince after %j is %s", async (commands, expected) => {
  const repo = createRepo({ f: "f" });
  repo.git("checkout", "-qb", "side");
  repo.commit({ s: "s" });
  repo.git("checkout", "-q", "main");
  repo.commit({ m: "m" });
  const store = await storeOf(repo);
  const then = await store.head();
  for (const args of commands) repo.git(...args);
  expect(await store.movedSince(then)).toBe(expected);
});

test("before the first commit", async () => {
  const repo = createRepo().stage({ f: "f" });
  const store = await storeOf(repo);
  const then = await store.head();
  expect(then).toEqual({ commit: null, branch: "main" });
  expect(await filesIn(store, await store.treeOfHead(await store.capture()))).toEqual({});
  repo.commit();
  expect(await store.movedSince(then)).toBeNull();
  expect([...(await store.committedSince(null, ["f", "g"])).keys()]).toEqual(["f"]);
});

test("treeOfHead takes back every uncommitted change, and only those", async () => {
  const repo = createRepo({
    ".gitattributes": "*.t text eol=crlf\n",
    "clean.t": "a\n",
    "edited.t": "a\n",
    "gone.t": "a\n",
    hidden: "h",
    f: "f\n",
  });
  addSubmodule(repo, createRepo({ g: "inner" }), "s");
  conflict(repo);
  repo.git("update-index", "--assume-unchanged", "hidden");
  repo.write({
    "edited.t": "b\n",
    "gone.t": null,
    hidden: "edited",
    untracked: "u",
    "s/g": "edited",
    "s/new": "n",
  });
  const store = await storeOf(repo);
  const index = repo.gitBytes("ls-files", "--stage", "--debug");
  expect(await filesIn(store, await store.treeOfHead(await store.capture()))).toEqual({
    ".gitattributes": repo.read(".gitattributes"),
    ".gitmodules": repo.read(".gitmodules"),
    "clean.t": "a\n",
    "edited.t": "a\r\n",
    "gone.t": "a\r\n",
    hidden: "h",
    f: "ours\n",
    "s/g": "inner",
  });
  expect(repo.gitBytes("ls-files", "--stage", "--debug")).toEqual(index);
});

test("treeOfHead leaves out what a sparse checkout does", async () => {
  const repo = createRepo({ "in/a": "a", "out/b": "b" });
  repo.git("sparse-checkout", "set", "--sparse-index", "in");
  const store = await storeOf(repo.write({ "in/a": "edited" }));
  const capture = await store.capture();
  const head = await store.treeOfHead(capture);
  expect(await store.compareTrees(head, capture.tree)).toMatchObject([{ path: "in/a" }]);
});

test("committedSince gives the committed versions as a checkout would write them", async () => {
  const repo = createRepo({ ".gitattributes": "f text eol=crlf\n", f: "1\n", gone: "g", same: "s" });
  const store = await storeOf(repo);
  const { commit } = await store.head();
  repo.commit({ f: "2\n", gone: null, unasked: "u" });
  const f = { mode: "100644", blob: await store.writeBlob(Buffer.from("2\r\n")) };
  expect(Object.fromEntries(await store.committedSince(commit, ["f", "gone", "same"]))).toEqual({
    f,
    gone: null,
  });
});

test("stage takes literal paths, and says why it leaves the others", async () => {
  const repo = createRepo({
    ".gitattributes": "crlf text\n",
    ".gitignore": "*.log\n",
    crlf: "a\r\n",
    "[i]": "1",
    i: "1",
    dirty: "1",
    gone: "1",
    done: "1",
    f: "f\n",
  });
  conflict(repo);
  repo.write({ dirty: "mine", notes: "mine" }).git("init", "-q", "n");
  const store = await storeOf(repo);
  const { tree } = await store.capture();
  await store.rememberIndex();
  const edits = {
    crlf: "b\r\n",
    "[i]": "22",
    gone: null,
    added: "22",
    done: "22",
    dirty: "22",
    notes: "22",
    f: "22",
    "a.log": "22",
    "n/x": "22",
  };
  repo.write({ ...edits, i: "22" }).git("add", "done");
  expect(await store.stage(Object.keys(edits), tree)).toEqual({
    staged: ["crlf", "[i]", "gone", "added"],
    left: [
      { path: "dirty", reason: "it held unstaged edits before the turn" },
      { path: "notes", reason: "it was untracked before the turn" },
      { path: "f", reason: "it is in conflict" },
      { path: "a.log", reason: "git ignores it" },
      { path: "n/x", reason: "it is in a submodule or a nested repository" },
    ],
  });
  expect([":0:crlf", ":0:i"].map((name) => repo.git("cat-file", "blob", name))).toEqual(["b", "1"]);
  repo.write({ ".git/index.lock": "" });
  await expect(store.stage(["i"], tree)).rejects.toMatchObject({ code: "BUSY" });
});
