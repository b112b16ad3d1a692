import { chmodSync, lchownSync, lstatSync, mkdirSync, symlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { createRepo } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { turnOf } from "./turn-of.js";

const isRoot = process.geteuid?.() === 0;

function accessIn(repo, paths) {
  return paths.map((path) => {
    const { mode, uid, gid } = lstatSync(repo.path(path));
    return `${path} ${mode.toString(8)} ${uid}:${gid}`;
  });
}

test("a private folder comes back private, however many folders come before it", async () => {
  const repo = createRepo({ "z/deep/private/key": "1\n" });
  for (let count = 0; count < 1100; count++) mkdirSync(repo.path(`a${count}`));
  chmodSync(repo.path("z/deep/private"), 0o700);
  const paths = ["z", "z/deep", "z/deep/private", "z/deep/private/key"];
  const before = accessIn(repo, paths);
  const turn = turnOf(repo);
  await turn.snapshot();
  repo.write({ z: null });
  await turn.reject();
  expect(accessIn(repo, paths)).toEqual(before);
});

test("a private file and folder that were deleted and written again are private after a reject", async () => {
  const repo = createRepo({ "private/key": "1\n" });
  chmodSync(repo.path("private"), 0o700);
  chmodSync(repo.path("private/key"), 0o600);
  const paths = ["private", "private/key"];
  const before = accessIn(repo, paths);
  const turn = turnOf(repo);
  await turn.snapshot();
  // File times move in ticks of some milliseconds.
  await sleep(20);
  repo.write({ private: null }).write({ "private/key": "2\n" });
  await turn.reject();
  expect(accessIn(repo, paths)).toEqual(before);
});

test.runIf(isRoot)("root gives files, symlinks and folders back to their owners, also in undo", async () => {
  const repo = createRepo({ "theirs/file": "1\n", "theirs/mine": "1\n", tool: "1\n" });
  symlinkSync("file", repo.path("theirs/link"));
  for (const path of ["theirs", "theirs/file", "theirs/link", "tool"])
    lchownSync(repo.path(path), 1234, 5678);
  chmodSync(repo.path("tool"), 0o4755);
  chmodSync(repo.path("theirs"), 0o2550);
  const paths = ["theirs", "theirs/file", "theirs/link", "theirs/mine", "tool"];
  const before = accessIn(repo, paths);
  const turn = turnOf(repo);
  await turn.snapshot();
  repo.write({ theirs: null, tool: null, "new/file": "1\n" });
  for (const path of ["new", "new/file"]) lchownSync(repo.path(path), 42, 43);
  const added = accessIn(repo, ["new", "new/file"]);
  await turn.reject();
  expect(accessIn(repo, paths)).toEqual(before);
  await turn.undo();
  expect(accessIn(repo, ["new", "new/file"])).toEqual(added);
  await turn.redo();
  expect(accessIn(repo, paths)).toEqual(before);
});

test.runIf(isRoot)("a file whose owner changed between two snapshots gets the later one", async () => {
  const repo = createRepo({ file: "1\n" });
  const turn = turnOf(repo);
  await turn.snapshot();
  lchownSync(repo.path("file"), 1234, 5678);
  const before = accessIn(repo, ["file"]);
  await turn.snapshot();
  repo.write({ file: null });
  await turn.reject();
  expect(accessIn(repo, ["file"])).toEqual(before);
});
