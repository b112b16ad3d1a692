import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { newRecord, readRecord, writeRecord } from "../../packages/hook/src/agents/record.js";
import { readResult, writeJobFile } from "../../packages/hook/src/jobs/files.js";
import { readStatus } from "../../packages/hook/src/jobs/status.js";
import { readReview } from "../../packages/job-store/src/reviews/read-review.js";
import {
  changes,
  formatReview,
  getReview,
  reject,
  review,
  snapshot,
  undo,
} from "../../packages/sdk/src/index.js";
import { readDismissals } from "../../packages/sdk/src/project/dismissals.js";
import { projectOf } from "../../packages/sdk/test/project-of.js";
import { createRepo, fakeToken, scratchDir } from "../../packages/testkit/src/index.js";
import { damagedJson, runs, unlessRefused } from "./fuzz.js";

/** Damages one value of a file at a time. What reads it must succeed, or refuse with a hint. */
async function damage(path: string, count: number, read: () => unknown) {
  const whole = readFileSync(path, "utf8");
  const property = fc.asyncProperty(damagedJson(JSON.parse(whole)), async (text) => {
    writeFileSync(path, text);
    await unlessRefused(read);
  });
  await fc.assert(property, { ...runs(count), endOnFailure: true });
  writeFileSync(path, whole);
}

test("a damaged review is refused or can be shown, and a job's is never reused", async () => {
  const repo = createRepo().stage({ "a.js": `use("${fakeToken()}");\n` });
  const where = { cwd: repo.dir, env: repo.env };
  const result = await review(where);
  const [dir, { id }] = [scratchDir(), result];
  const path = join(dir, "review.json");
  writeFileSync(path, JSON.stringify(await getReview({ ...where, id })));
  let shown = 0;
  await damage(path, 60, async () => {
    const saved = await readReview({ id, path });
    for (const format of ["text", "markdown", "sarif", "html"] as const)
      if (saved) shown += Number((await formatReview(saved, { format })).length > 0);
  });
  expect(shown).toBeGreaterThan(0);
  await writeJobFile(dir, "result.json", { reviews: [result] });
  await damage(join(dir, "result.json"), 50, () => expect([null, [result]]).toContainEqual(readResult(dir)));
});

test("damaged dismissals, job states and agents' records are refused or are none", async () => {
  const dismissals = [{ fingerprint: "0".repeat(16), reason: "r", title: "t", severity: "low" }];
  const status = { format: 1, key: "repo", state: "done", attempts: 1, verdict: "pass", worker: null };
  const repo = createRepo().write({
    ".ai-review/dismissals.json": JSON.stringify({ format: 1, dismissals }),
    "status.json": JSON.stringify(status),
  });
  await damage(repo.path(".ai-review/dismissals.json"), 100, () => readDismissals(projectOf(repo)));
  await damage(repo.path("status.json"), 100, () => readStatus(repo.dir));
  const [path, record] = [join(scratchDir(), "record.json"), newRecord(repo.dir)];
  await writeRecord(path, record);
  await damage(path, 100, () => expect(readRecord(path) ?? record).toMatchObject(record));
});

test.each(["state.json", "base.json", "entry-"])(
  "a turn's damaged %s never gives other hunks",
  async (name) => {
    const repo = createRepo({ a: "1\n", b: "1\n" });
    const where = { cwd: repo.dir, env: repo.env };
    await snapshot(where);
    repo.write({ a: "2\n", b: "2\n" });
    await reject({ ...where, targets: ["b"] });
    const files = readdirSync(repo.path(".git/vetdiff"), { recursive: true, withFileTypes: true })
      .map((entry) => join(entry.parentPath, entry.name))
      .filter((path) => path.endsWith(".json"));
    const stored = files.map((path) => [path, readFileSync(path)] as const);
    const path = files
      .filter((path) => basename(path).startsWith(name))
      .sort()
      .at(-1);
    await damage(path, 8, async () => {
      repo.write({ b: "1\n" });
      for (const [other, bytes] of stored) if (other !== path) writeFileSync(other, bytes);
      if (name === "entry-") {
        await undo(where);
        expect([repo.read("a"), repo.read("b")]).toEqual(["2\n", "2\n"]);
      } else expect((await changes(where)).files.map((file) => file.path)).toEqual(["a"]);
    });
  },
);
