import { cpSync, renameSync } from "node:fs";
import { join } from "node:path";
import { createRepo, scratchDir } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { listReviews, review } from "../src/index.js";

async function reviewed() {
  const repo = createRepo({ "a.js": "one();\n" }).stage({ "a.js": "two();\n" });
  const run = async (cwd: string) => (await review({ cwd, env: repo.env })).id;
  const idsIn = async (cwd: string) => (await listReviews({ cwd, env: repo.env })).map(({ id }) => id);
  return { repo, run, idsIn, first: await run(repo.dir), other: join(scratchDir(), "other") };
}

test("reviews follow a renamed project, and a clone at its old path inherits none", async () => {
  const { repo, run, idsIn, first, other } = await reviewed();
  renameSync(repo.dir, other);
  cpSync(createRepo({ "a.js": "one();\n" }).dir, repo.dir, { recursive: true });
  expect(await idsIn(repo.dir)).toEqual([]);
  expect(await idsIn(other)).toEqual([first]);
  const second = await run(other);
  expect([await idsIn(other), await idsIn(repo.dir)]).toEqual([[second, first], []]);
});

test("a copy of a project has a history of its own", async () => {
  const { repo, run, idsIn, first, other } = await reviewed();
  cpSync(repo.dir, other, { recursive: true });
  const second = await run(other);
  expect([await idsIn(repo.dir), await idsIn(other)]).toEqual([[first], [second]]);
});

test("reviews follow a worktree that is moved", async () => {
  const { repo, run, idsIn, first, other } = await reviewed();
  repo.git("worktree", "add", "-q", other);
  cpSync(repo.path("a.js"), join(other, "a.js"));
  repo.git("-C", other, "add", "a.js");
  const second = await run(other);
  repo.git("worktree", "move", other, `${other}-moved`);
  expect([await idsIn(repo.dir), await idsIn(`${other}-moved`)]).toEqual([[first], [second]]);
});

test("six first reviews at once are all kept", async () => {
  const repo = createRepo({ "a.js": "one();\n" }).stage({ "a.js": "two();\n" });
  const where = { cwd: repo.dir, env: repo.env };
  await Promise.all(Array.from({ length: 6 }, () => review(where)));
  expect(await listReviews(where)).toHaveLength(6);
});
