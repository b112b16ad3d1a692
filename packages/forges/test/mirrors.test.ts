import { mkdirSync, readdirSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { withMirror } from "../src/review/mirrors.js";

test("mirrors stay within 20 GB and 30 days, and none is removed while it is used", async () => {
  const root = scratchDir();
  const kept = () => readdirSync(root).flatMap((name) => /^(\w)-.*\.git/.exec(name)?.[1] ?? []);
  const age = (repo: string, days: number) => {
    const time = Date.now() / 1000 - days * 86_400;
    const name = readdirSync(root).find((each) => each.startsWith(`${repo}-`)) ?? "";
    utimesSync(join(root, name, "vetdiff.json"), time, time);
  };
  /** The file is sparse, so it takes no room. */
  const use = (repo: string, gigabytes: number, meanwhile = async () => {}) =>
    withMirror({ root, place: { kind: "gitea", url: "http://127.0.0.1", repo } }, async (dir) => {
      mkdirSync(join(dir, "objects"), { recursive: true });
      writeFileSync(join(dir, "objects/pack"), "");
      truncateSync(join(dir, "objects/pack"), Math.floor(gigabytes * 1024 ** 3));
      await meanwhile();
    });

  await use("a", 10);
  await use("b", 9.99);
  age("a", 2);
  age("b", 1);
  expect(kept()).toEqual(["a", "b"]);
  await use("c", 500);
  expect(kept()).toEqual(["a", "b"]);
  await use("a", 10, async () => {
    await use("d", 5);
    expect(kept()).toEqual(["a", "b", "d"]);
  });
  expect(kept()).toEqual(["a", "d"]);

  age("d", 31);
  mkdirSync(join(root, `e-${"0".repeat(12)}.git.Ab12Cd`));
  await use("a", 1);
  expect(kept()).toEqual(["a"]);
});
