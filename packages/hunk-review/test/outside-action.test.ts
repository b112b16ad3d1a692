import { chmodSync } from "node:fs";
import { openRepository } from "@vetdiff/git-adapters";
import { createRepo } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { recordOutsideAction } from "../src/index.js";
import { contentsOf, turnOf } from "./turn-of.js";

async function outside(repo, action, decided, run) {
  const repository = await openRepository({ cwd: repo.dir, env: repo.env });
  const ports = { store: await repository.snapshots(), redact: async (text) => text };
  const step = {
    action,
    description: "outside",
    files: decided,
    decided: () => decided,
    run: async () => run(),
  };
  return recordOutsideAction(ports, step).finally(() => repository.close());
}

test("another program's decisions are steps that undo and redo walk", async () => {
  const repo = createRepo({ a: "a\n", b: "b\r\n" });
  const turn = turnOf(repo);
  await turn.snapshot();
  repo.write({ a: "A\n", b: "B\r\n", c: "c\n" });
  chmodSync(repo.path("c"), 0o600);
  await turn.changes();
  const edited = contentsOf(repo.dir);

  expect(await outside(repo, "accept", ["a"], () => {})).toMatchObject({ changed: [], recorded: true });
  const undone = await outside(repo, "reject", ["b", "c"], () =>
    repo.write({ b: "b\r\n", c: null, d: "d\n" }),
  );
  expect([undone.changed, await turn.pending()]).toEqual([["b", "c", "d"], ["d +d"]]);
  expect((await turn.undo()).description).toBe("outside in 3 files");
  expect(contentsOf(repo.dir)).toEqual(edited);
  await turn.undo();
  expect((await turn.list()).files.map(({ path }) => path)).toEqual(["a", "b", "c"]);
  await turn.redo();
  await turn.redo();
  expect([repo.read("b"), await turn.pending()]).toEqual(["b\r\n", ["d +d"]]);
});

test("what was written before a failure is recorded, with no snapshot too, but not what was only ignored", async () => {
  const repo = createRepo({ a: "a\n" }).write({ ".gitignore": "hidden\n", hidden: "mine\n" });
  expect(await outside(repo, "accept", ["a"], () => {})).toMatchObject({ recorded: false });
  const before = contentsOf(repo.dir);
  const failing = () => {
    repo.write({ a: "A\n", ".gitignore": null });
    throw new Error("Lost");
  };
  await expect(outside(repo, "reject", [], failing)).rejects.toThrow("Lost");
  await turnOf(repo).undo();
  expect(contentsOf(repo.dir)).toEqual(before);
});

test("the ignored files that an action names can be brought back, and never become pending", async () => {
  const repo = createRepo({ ".gitignore": "*.local\ndata/\n" });
  repo.write({ "a.local": "mine\n", "data/b": "mine\n", "data/other": "mine\n" });
  const turn = turnOf(repo);
  await turn.snapshot();
  const before = contentsOf(repo.dir);
  const writes = { "a.local": "theirs\n", "data/b": null, "data/new": "new\n", "new.local": "new\n" };
  const { changed } = await outside(repo, "reject", [...Object.keys(writes), ".git/config"], () =>
    repo.write(writes),
  );
  const after = contentsOf(repo.dir);
  expect([changed, await turn.pending()]).toEqual([Object.keys(writes), []]);
  await turn.undo();
  expect([contentsOf(repo.dir), await turn.pending()]).toEqual([before, []]);
  await turn.redo();
  await turn.snapshot();
  expect([contentsOf(repo.dir), await turn.pending()]).toEqual([after, []]);
});
