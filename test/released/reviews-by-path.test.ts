// Before `init`, the first release kept reviews in the user's data folder, under a name made from the project's path.
import { cpSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { listReviews } from "../../packages/sdk/src/index.js";
import { createRepo, scratchDir } from "../../packages/testkit/src/index.js";
import { hashOf } from "../../packages/utils/src/index.js";
import { layOut } from "./lay-out.js";

const FILE = "20261225-184242-d2d49a.json";
const hasBirthTimes = statSync(import.meta.filename).birthtimeMs > 0;

async function withOldReview() {
  const repo = createRepo();
  layOut("format-1/review", repo.dir);
  const stored = { ...JSON.parse(repo.read(`.ai-review/reviews/${FILE}`)), project_path: repo.dir };
  rmSync(repo.path(".ai-review"), { recursive: true });
  const data = scratchDir();
  const dir = join(data, "vetdiff", "reviews", `${basename(repo.dir)}-${hashOf(repo.dir).slice(0, 12)}`);
  mkdirSync(dir, { recursive: true });
  // File times move in ticks of some milliseconds.
  await sleep(20);
  writeFileSync(join(dir, FILE), JSON.stringify(stored));
  await sleep(20);
  const reviewsIn = (cwd: string) => listReviews({ cwd, env: { ...repo.env, XDG_DATA_HOME: data } });
  return { repo, stored, reviewsIn, other: join(scratchDir(), "other") };
}

test("they open whole, and from then on follow the repository", async () => {
  const { repo, stored, reviewsIn, other } = await withOldReview();
  expect(await Promise.all([reviewsIn(repo.dir), reviewsIn(repo.dir)])).toMatchObject([[stored], [stored]]);
  renameSync(repo.dir, other);
  expect(await reviewsIn(other)).toMatchObject([stored]);
});

test.runIf(hasBirthTimes)("they find a project that was renamed first, and not its successor", async () => {
  const { repo, stored, reviewsIn, other } = await withOldReview();
  renameSync(repo.dir, other);
  cpSync(createRepo({ "new.js": "one();\n" }).dir, repo.dir, { recursive: true });
  expect(await reviewsIn(repo.dir)).toEqual([]);
  expect(await reviewsIn(other)).toMatchObject([stored]);
});

test("a second clone does not take them", async () => {
  const clone = createRepo();
  const { repo, stored, reviewsIn } = await withOldReview();
  clone.git("fetch", "-q", repo.dir, "main");
  expect(await reviewsIn(clone.dir)).toEqual([]);
  expect(await reviewsIn(repo.dir)).toMatchObject([stored]);
});
