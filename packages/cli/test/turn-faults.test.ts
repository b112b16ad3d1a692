import { spawnSync } from "node:child_process";
import { linkSync, readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createRepo } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { BIN, cli } from "./run-cli.js";

const NAMES = Array.from({ length: 60 }, (_, index) => `dir/f${String(index).padStart(2, "0")}`);
const filesWith = (word) => Object.fromEntries(NAMES.map((name) => [name, `${word} ${name}\n`]));
const wordsOf = (repo) => NAMES.map((name) => repo.read(name).replace(` ${name}\n`, ""));
const split = (count, first, rest) => NAMES.map((_, index) => (index < count ? first : rest));

async function afterTurn(before = filesWith("old")) {
  const repo = createRepo(before);
  await cli(repo, ["snapshot"]);
  return repo.write(filesWith("newer"));
}

/** Runs the CLI, and kills it outright just before its nth call of a function of `fs` on the user's files. */
async function killedAt(repo, args, name, nth) {
  const script = `
    import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    const real = fs.${name};
    let calls = 0;
    fs.${name} = (...args) => {
      if (!String(args[0]).includes(".git") && ++calls === ${nth}) process.kill(process.pid, "SIGKILL");
      return real(...args);
    };
    syncBuiltinESMExports();`;
  repo.write({ "../kill.mjs": script });
  const { code } = await cli(repo, args, {
    env: { NODE_OPTIONS: `--import=${pathToFileURL(repo.path("../kill.mjs"))}` },
  });
  expect(code).toBeNull();
}

test.each([1, 25, 60])(
  "killed at file %i of a reject, every file is whole and the next commands recover",
  async (nth) => {
    const repo = await afterTurn();
    await killedAt(repo, ["reject", "--all"], "renameSync", nth);
    expect(wordsOf(repo)).toEqual(split(nth - 1, "old", "newer"));

    const { files, notices } = (await cli(repo, ["changes", "--format", "json"])).json();
    expect([files.length, notices]).toEqual([61 - nth, [expect.stringContaining(`${nth - 1} of 60 files`)]]);
    expect(readdirSync(repo.path("dir"))).toHaveLength(60);
    await cli(repo, ["reject", "--all"]);
    expect(wordsOf(repo)).toEqual(split(60, "old"));
    await cli(repo, ["undo"]);
    await cli(repo, ["undo"]);
    expect(wordsOf(repo)).toEqual(split(60, "newer"));
  },
);

test("a killed undo is finished by the next", async () => {
  const repo = await afterTurn();
  await cli(repo, ["reject", "--all"]);
  await killedAt(repo, ["undo"], "renameSync", 30);
  expect((await cli(repo, ["undo"])).code).toBe(0);
  expect(wordsOf(repo)).toEqual(split(60, "newer"));
});

test("a hard-linked file that a kill left with its old tail is mended", async () => {
  const repo = await afterTurn();
  linkSync(repo.path(NAMES[5]), repo.path("../twin"));
  await killedAt(repo, ["reject", "--all"], "ftruncateSync", 1);
  await cli(repo, ["changes"]);
  expect(wordsOf(repo)).toEqual(split(6, "old", "newer"));
});

test("a write that fails midway leaves every file whole, and says how far it came", async () => {
  const large = "x".repeat(400_000);
  const repo = await afterTurn({ ...filesWith("old"), [NAMES[30]]: large });
  // The system refuses to grow a file past this limit, as a full disk would.
  const limited = ['ulimit -f 200; exec "$@"', "sh", process.execPath, BIN, "reject", "--all"];
  const { status, stderr } = spawnSync("sh", ["-c", ...limited], {
    cwd: repo.dir,
    env: repo.env,
    encoding: "utf8",
  });
  expect([status, stderr.replace(/\s+/g, " ")]).toEqual([
    2,
    expect.stringMatching(/WRITE_FAILED.*30 of 60 files/),
  ]);
  expect([wordsOf(repo), readdirSync(repo.path("dir")).length]).toEqual([split(30, "old", "newer"), 60]);

  expect((await cli(repo, ["reject", "--all"])).code).toBe(0);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("commands that run at once take turns, and each decision holds", async () => {
  const repo = await afterTurn();
  const commands = [0, 1, 2, 3, 4, 5].map((index) => [
    index % 2 ? "accept" : "reject",
    ...NAMES.slice(index * 10, index * 10 + 10),
  ]);
  const runs = await Promise.all([...commands, ["changes"]].map((args) => cli(repo, args)));
  expect(runs.map(({ code }) => code)).toEqual(runs.map(() => 0));
  expect(wordsOf(repo)).toEqual(NAMES.map((_, index) => (Math.floor(index / 10) % 2 ? "newer" : "old")));
  expect((await cli(repo, ["changes", "--format", "json"])).json().files).toEqual([]);
  for (const _ of commands) await cli(repo, ["undo"]);
  expect(wordsOf(repo)).toEqual(split(60, "newer"));
});
