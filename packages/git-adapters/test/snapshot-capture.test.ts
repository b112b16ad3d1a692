import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  chmodSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { createRepo, type Files } from "@vetdiff/testkit";
import { describe, expect, test, vi } from "vitest";
import { open, outline } from "./open.js";
import { addSubmodule, filesIn, filler, storeOf } from "./snapshots.js";

const TOO_LARGE = 32 * 1024 ** 2 + 1;

describe.each([
  ["a small tree", {}],
  ["an indexed tree", filler()],
])("in %s", (_, extra) => {
  const start = async (files: Files, initArgs?: string[]) => {
    const repo = createRepo({ ...files, ...extra }, initArgs);
    const store = await storeOf(repo);
    // With the clock ahead no file counts as new, so git alone must notice what changes.
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
    const first = await store.capture().finally(() => vi.useRealTimers());
    const look = async (keep?: string) => {
      const taken = await store.capture({ keep });
      return { ...taken, files: await filesIn(store, taken.tree) };
    };
    return { repo, store, first, look };
  };

  test.each(["sha1", "sha256"])("the tree is the one that git would write, with %s", async (hash) => {
    const { repo, look } = await start({ a: "1", "d/x": "2", "e/y": "3" }, [`--object-format=${hash}`]);
    repo
      .write({ a: "edited", d: null, "d.c": "4", "é/😀": "5", "é/\uff5e": "6", e0: "7" })
      .write({ d: "now a file" });
    expect((await look()).tree).toBe(repo.stage().git("write-tree"));
  });

  test("every source of ignore rules applies, and a change to one is seen", async () => {
    const { repo, look } = await start({ a: "a", b: "b", c: "c", t: "t" });
    repo.git("rm", "-q", "--cached", "a", "b", "c");
    await look();
    repo.write({ ".git/info/exclude": "a\nt\n" });
    expect((await look()).ignored).toEqual(["a"]);
    repo.write({ "../personal": "b\n" }).git("config", "core.excludesFile", repo.path("../personal"));
    expect((await look()).ignored).toEqual(["a", "b"]);
    repo.write({ ".gitignore": "c\n.gitignore\n" });
    expect(await look()).toMatchObject({ ignored: [".gitignore", "a", "b", "c"], kept: [] });
    repo.write({ ".gitignore": null }).git("add", "-f", "a");
    expect((await look()).files).toEqual({ a: "a", c: "c", t: "t" });
  });

  test("a run of captures follows edits that come and go", async () => {
    const { repo, look } = await start({ a: "a", "d/x": "x" });
    const steps: Files[] = [
      { "n/1": "1", a: "aa" },
      { n: null, d: null },
      { n: "file", d: "file" },
      { d: null },
      { "d/x": "x", n: null },
      { ".gitignore": "u\n" },
    ];
    for (const step of steps) {
      repo.write(step);
      expect((await look()).tree).toBe(repo.stage().git("write-tree"));
    }
  });

  test("rules apply to thousands of new files at once", async () => {
    const { repo, look } = await start({ ".gitignore": "*.log\n!keep.log\n" });
    repo.write({ ...filler(1400), "filler/:é.log": "", "filler/keep.log": "" });
    expect((await look()).ignored).toEqual(["filler/:é.log"]);
  });

  test("a folder stands for its contents only when it is ignored itself", async () => {
    const { repo, look } = await start({ ".gitignore": "*.log\n!keep.log\nout/\nall/*\n" });
    repo.write({
      "out/x/y": "",
      "new/deep/a.log": "",
      "new/keep.log": "k",
      "all/z": "",
      "n/.gitignore": "own\n",
      "n/own": "",
      "n/hid": "",
      "n/t.log": "t",
    });
    repo.git("init", "-q", "n");
    repo.write({ "n/.git/info/exclude": "hid\n" }).git("-C", "n", "add", "t.log");
    const { ignored, files } = await look();
    expect(ignored).toEqual(["all/z", "n/hid", "n/own", "new/deep/a.log", "out/"]);
    expect(Object.keys(files)).toEqual([".gitignore", "n/.gitignore", "n/t.log", "new/keep.log"]);
  });

  test("keep holds on to files that become ignored", async () => {
    const { repo, look } = await start({});
    repo.write({ "d/old": "1" });
    const { tree } = await look();
    repo.write({ ".gitignore": "d/\n", "d/old": "22", "d/new": "" });
    expect(await look(tree)).toMatchObject({ kept: ["d/old"], ignored: ["d/new"], files: { "d/old": "22" } });
    expect(await look()).toMatchObject({ kept: [], ignored: ["d/"] });
  });

  test("a repository that comes and goes in a folder changes nothing", async () => {
    const { repo, look } = await start({ ".gitignore": "*.log\n", "d/x": "x" });
    repo.write({ "d/a.log": "", "u/y": "y", "broken/.git": "gitdir: nowhere", "broken/z": "z" });
    const before = await look();
    for (const folder of ["d", "u"]) repo.git("init", "-q", folder);
    expect(await look()).toEqual(before);
    repo.write({ "d/.git": null, "u/.git": null });
    expect(await look()).toEqual(before);
    expect(before.files["broken/z"]).toBe("z");
  });

  test("an empty submodule and a FIFO are passed over, and names that git refuses are not", async () => {
    const { repo, look } = await start({ pipe: "was a file" });
    addSubmodule(repo, createRepo({ g: "g" }), "s");
    repo.git("submodule", "deinit", "-q", "s");
    repo.write({ pipe: null, ".gitmodules": null, ".GIT/x": "1", "git~1": "2", ...filler(520) });
    execFileSync("mkfifo", [repo.path("pipe"), repo.path("other-pipe")]);
    symlinkSync("target", repo.path(".gitmodules"));
    for (const _round of [1, 2])
      expect((await look()).files).toEqual({ ".GIT/x": "1", ".gitmodules": "target", "git~1": "2" });
  });

  test("a file that is too large is noted and not stored", async () => {
    const { repo, store, first, look } = await start({ "a.bin": "", "b.ts": "b" });
    for (const name of ["a.bin", "b.ts"]) truncateSync(repo.path(name), TOO_LARGE);
    const large = await look();
    expect(large.files).toEqual({ "a.bin": "unrecorded", "b.ts": "unrecorded" });
    const change = await store.change(first.tree, large.tree);
    expect(outline(change)).toEqual(["modified a.bin (binary)", "modified b.ts (unreadable)"]);
    expect((await look()).tree).toBe(large.tree);
    appendFileSync(repo.path("a.bin"), "x");
    expect((await look()).tree).not.toBe(large.tree);
  });

  test("what cannot be read is not deleted", async () => {
    const { repo, look } = await start({ "d/x": "x", f: "f" });
    repo.write({ "d/untracked": "u", "d/x": "longer", f: "longer" });
    const before = await look();
    for (const path of ["d", "f"]) chmodSync(repo.path(path), 0);
    const closed = await look(before.tree).finally(() => chmodSync(repo.path("d"), 0o755));
    const unread = { "d/untracked": "unrecorded", "d/x": "unrecorded", f: "unrecorded" };
    // Nothing is closed to root.
    expect(closed.files).toEqual(process.getuid?.() === 0 ? before.files : unread);
    chmodSync(repo.path("f"), 0o644);
    expect((await look()).tree).toBe(before.tree);
  });

  test("unusual permissions are listed for as long as they last", async () => {
    const { repo, look } = await start({ f: "f" });
    chmodSync(repo.write({ f: "secret", ...filler(520) }).path("f"), 0o604);
    for (const _round of [1, 2]) expect((await look()).permissions).toEqual([["f", 0o604]]);
    repo.write({ f: null }).write({ f: "open" });
    expect((await look()).permissions).toEqual([]);
  });

  test.each(["", "HEAD", "config", "info", "objects", "indexes", "base.json"])(
    "it recovers from the loss of shadow/%s",
    async (part) => {
      const { repo, store, look } = await start({ f: "a\r\n", ".gitattributes": "* text\n" });
      rmSync(join(store.dir, "shadow", part), { recursive: true });
      repo.write({ ".git/vetdiff/shadow/index.lock": "", ".git/vetdiff/shadow/drafts/left.lock": "" });
      expect((await look()).files.f).toBe("a\r\n");
    },
  );

  test("a lost tree or a spoiled blob is an error", async () => {
    const { repo, store, first } = await start({ f: "f" });
    const blob = await store.writeBlob(Buffer.from("precious"));
    repo.write({ [`.git/vetdiff/shadow/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: "noise" });
    const damaged = { code: "SNAPSHOT_DAMAGED" };
    await expect(store.readBlob(blob)).rejects.toMatchObject(damaged);
    await store.version(first.tree, "f");
    rmSync(store.dir, { recursive: true });
    for (const task of [
      () => store.capture({ keep: first.tree }),
      () => store.version(first.tree, "f"),
      () => store.compareTrees(first.tree, first.tree),
      () => store.editTree(first.tree, []),
      () => store.change(first.tree, first.tree),
      () => store.compareBlobs([[blob, blob]]),
      () => store.blobSize(blob),
    ])
      await expect(task()).rejects.toMatchObject(damaged);
  });
});

test("files that vanish, grow or change while git is at work are recorded as they end up", async () => {
  const repo = createRepo({ a: "a", b: "b", c: "c", ...filler() });
  const store = await storeOf(repo);
  const steps: number[][] = [];
  const { tree } = await store.capture({
    onProgress(done, total) {
      if (steps.push([done, total]) === 1) truncateSync(repo.write({ a: null, c: "C" }).path("b"), TOO_LARGE);
    },
  });
  expect(await filesIn(store, tree)).toEqual({ b: "unrecorded", c: "C" });
  expect(steps).toEqual([
    [0, 263],
    [263, 263],
  ]);
});

test("an edit that keeps a new file's size and time is seen", async () => {
  const repo = createRepo(filler());
  const store = await storeOf(repo);
  for (const text of ["AAA", "BBB"]) {
    utimesSync(repo.write({ f: text }).path("f"), 1000, 1000);
    expect(await filesIn(store, (await store.capture()).tree)).toEqual({ f: text });
  }
});

test("the user's repository is untouched, and a hook's variables do no harm", async () => {
  const repo = createRepo({ ".gitattributes": "* filter=x\n", "t.log": "t", ...filler() });
  repo.git("gc", "-q");
  repo.write({ ".gitignore": "*.log\n", "n/g": "g" }).git("init", "-q", "n");
  const script = `#!/bin/sh\ntouch '${repo.path("../ran")}'\n`;
  for (const hook of ["post-index-change", "monitor"])
    writeFileSync(repo.write({ ".git/hooks/x": "" }).path(`.git/hooks/${hook}`), script, { mode: 0o755 });
  for (const name of ["core.fsmonitor", "filter.x.clean"])
    repo.git("config", name, repo.path(".git/hooks/monitor"));
  const contents = () =>
    readdirSync(repo.path(".git"), { recursive: true, encoding: "utf8" })
      .filter((name) => !name.startsWith("vetdiff") && statSync(repo.path(`.git/${name}`)).isFile())
      .map((name) => [name, readFileSync(repo.path(`.git/${name}`), "hex")]);
  const before = contents();
  const store = await storeOf(repo, { env: { GIT_DIR: ".git", GIT_INDEX_FILE: ".git/next-index.lock" } });
  const { tree } = await store.capture();
  await store.rememberIndex();
  expect((await store.capture({ keep: tree })).tree).toBe(tree);
  expect(await filesIn(store, tree)).toMatchObject({ "t.log": "t", "n/g": "g" });
  expect(contents()).toEqual(before);
  expect(repo.exists("../ran")).toBe(false);
  expect(statSync(store.dir).mode & 0o777).toBe(0o700);
});

test("a bare repository has no store", async () => {
  await expect((await open(createRepo(undefined, ["--bare"]))).snapshots()).rejects.toMatchObject({
    code: "NO_WORK_TREE",
  });
});
