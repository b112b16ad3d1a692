import {
  chmodSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { createRepo, type Files, Repo, scratchDir } from "@vetdiff/testkit";
import { describe, expect, test } from "vitest";
import { addSubmodule, bytesIn, conflict, filler, rawPath, storeOf } from "./snapshots.js";

interface Scenario {
  path?: string;
  unborn?: true;
  /** May return another working tree to use. */
  setUp?(repo: Repo): unknown;
  /** By default the file is overwritten. */
  agent?(repo: Repo): unknown;
}

const using = (settings: Record<string, string>, attributes: string, content: Files[string]): Scenario => ({
  setUp(repo) {
    repo.commit({ ".gitattributes": attributes && `f ${attributes}\n`, f: content });
    for (const [name, value] of Object.entries(settings)) repo.git("config", name, value);
  },
});
const untracked = { path: "n", setUp: (repo: Repo) => repo.write({ n: "mine\n" }) };
const nested = (repo: Repo) => repo.write({ "n/g": "inner\n" }).git("init", "-q", "n");
const sparse = (repo: Repo) => {
  repo.commit({ "in/a": "a\n", "out/b": "b\n" });
  repo.git("sparse-checkout", "set", "in", "filler");
  repo.write({ "out/n": "mine\n" });
};
const executable = (repo: Repo) => chmodSync(repo.path("f"), 0o755);

const SCENARIOS: Record<string, Scenario> = {
  "plain dirty": { setUp: (repo) => repo.write({ f: "dirty\n" }) },
  "unborn HEAD": { unborn: true, setUp: (repo) => repo.write({ f: "new\n" }) },
  "merge conflict": { setUp: conflict },
  "intent to add": { path: "n", setUp: (repo) => repo.write({ n: "mine\n" }).git("add", "-N", "n") },
  "untracked edited": untracked,
  "untracked deleted": { ...untracked, agent: (repo) => repo.write({ n: null }) },
  "untracked, added and edited": { ...untracked, agent: (repo) => repo.stage().write({ n: "agent\n" }) },
  "the agent commits": { agent: (repo) => repo.commit({ f: "agent\n" }) },
  "index locked": { setUp: (repo) => repo.write({ f: "dirty\n", ".git/index.lock": "" }) },
  "no user name": {
    setUp: (repo) => new Repo(repo.dir, { PATH: repo.env.PATH ?? "", HOME: repo.env.HOME ?? "" }),
  },
  "gc after the commit is dropped": {
    setUp(repo) {
      repo.commit({ f: "dropped\n" });
      repo.git("gc", "-q");
    },
    agent(repo) {
      repo.git("reset", "-q", "--hard", "HEAD~");
      repo.git("reflog", "expire", "--expire=now", "--all");
      repo.git("gc", "-q", "--prune=now");
    },
  },
  "autocrlf, CRLF file": using({ "core.autocrlf": "true" }, "", "a\r\nb\r\n"),
  "autocrlf, LF file": using({ "core.autocrlf": "true" }, "", "a\nb\n"),
  "text=auto, mixed endings": using({}, "text=auto", "a\r\nb\n"),
  "eol=crlf": using({}, "text eol=crlf", "a\r\nb\r\n"),
  "only the endings change": {
    ...using({}, "text=auto", "a\r\n"),
    agent: (repo) => repo.write({ f: "a\n" }),
  },
  safecrlf: using({ "core.safecrlf": "true", "core.autocrlf": "input" }, "", "a\r\n"),
  "UTF-16": using({}, "working-tree-encoding=UTF-16LE-BOM", Buffer.from("\ufeffa\n", "utf16le")),
  "lossy filter": using({ "filter.x.clean": "sed /^OUT/d" }, "filter=x", "a\nOUT b\n"),
  "reversible filter": using({ "filter.x.clean": "tr a b", "filter.x.smudge": "tr b a" }, "filter=x", "a\n"),
  "failing required filter": using(
    { "filter.x.clean": "false", "filter.x.required": "true" },
    "filter=x",
    "a\n",
  ),
  ident: using({}, "ident", "$Id: 0123 $\n"),
  "symlink retargeted": {
    path: "l",
    setUp: (repo) => symlinkSync("f", repo.path("l")),
    agent: (repo) => symlinkSync("k", repo.write({ l: null }).path("l")),
  },
  "chmod +x": { agent: executable },
  "chmod +x without fileMode": { ...using({ "core.fileMode": "false" }, "", "a\n"), agent: executable },
  "file to folder": { agent: (repo) => repo.write({ f: null }).write({ "f/x": "x\n" }) },
  "folder to symlink": {
    path: "d/x",
    setUp: (repo) => repo.commit({ "d/x": "x\n", "e/x": "x\n" }),
    agent: (repo) => symlinkSync("e", repo.write({ d: null }).path("d")),
  },
  submodule: { path: "s/g", setUp: (repo) => addSubmodule(repo, createRepo({ g: "inner\n" }), "s") },
  "nested repository": {
    path: "n/g",
    setUp(repo) {
      nested(repo);
      new Repo(repo.path("n"), repo.env).commit();
    },
  },
  "nested with no commit, outer file": { setUp: nested },
  "nested with no commit, inner file": { path: "n/g", setUp: nested },
  "linked worktree": {
    setUp(repo) {
      const dir = join(scratchDir(), "linked");
      repo.git("worktree", "add", "-q", dir);
      return new Repo(dir, repo.env);
    },
  },
  "sparse, in the cone": { path: "in/a", setUp: sparse },
  "sparse, untracked outside": { path: "out/n", setUp: sparse },
  "assume-unchanged": {
    setUp: (repo) => repo.write({ f: "mine\n" }).git("update-index", "--assume-unchanged", "f"),
  },
  "skip-worktree": {
    setUp: (repo) => repo.write({ f: "mine\n" }).git("update-index", "--skip-worktree", "f"),
  },
  "odd name": { path: ":é [x]\ny", setUp: (repo) => repo.write({ ":é [x]\ny": "a\n" }) },
  "name that is not UTF-8": {
    path: "a\udcff",
    setUp: (repo) => writeFileSync(rawPath(repo, "a\udcff"), "a\n"),
  },
  "same size, same second": { setUp: (repo) => repo.write({ f: "AAAAA\n" }) },
  "tracked but ignored": {
    path: "d/x",
    setUp: (repo) => repo.stage({ "d/x": "x\n" }).write({ ".gitignore": "d/\n" }),
  },
  "the agent ignores and edits": {
    ...untracked,
    agent: (repo) => repo.write({ ".gitignore": "n\n", n: "agent\n" }),
  },
  "split index": { setUp: (repo) => repo.write({ f: "dirty\n" }).git("update-index", "--split-index") },
};

describe.each([
  ["a small tree", {}],
  ["an indexed tree", filler()],
])("in %s", (_, extra) => {
  test.each(Object.entries(SCENARIOS))("%s", async (_name, { path = "f", unborn, setUp, agent }) => {
    const first = unborn ? createRepo().write(extra) : createRepo({ f: "one\n", k: "k\n", ...extra });
    const made = setUp?.(first);
    const repo = made instanceof Repo ? made : first;
    const file = rawPath(repo, path);
    const old = lstatSync(file).isSymbolicLink() ? readlinkSync(file, "buffer") : readFileSync(file);
    const store = await storeOf(repo);
    const before = await store.capture();
    if (agent) agent(repo);
    else writeFileSync(file, "agent\n");
    const after = await store.capture({ keep: before.tree });

    expect((await store.compareTrees(before.tree, after.tree)).map((each) => each.path)).toContain(path);
    expect(await bytesIn(store, before.tree, path)).toEqual(old);
    if (!agent) expect((await bytesIn(store, after.tree, path))?.toString()).toBe("agent\n");
    // What the earlier capture left behind makes no difference to the result.
    rmSync(join(store.dir, "shadow/base.json"));
    expect(await store.capture({ keep: before.tree })).toEqual(after);
  });
});
