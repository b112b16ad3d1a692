import { readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { collectBatches, drained, holdBatches, scratchDir, untilEqual } from "@vetdiff/testkit";
import { expect, onTestFinished, test } from "vitest";
import { createWorkQueue } from "../src/index.js";

/** A queue with one request, and a way to write its lane's state as another machine's worker would. */
async function openWithRequest() {
  const dir = scratchDir();
  const queue = createWorkQueue<number>({ dir });
  onTestFinished(queue.close);
  await queue.add("a", 1);
  const [lane = ""] = readdirSync(join(dir, "v1/lanes"));
  const state = join(dir, "v1/lanes", lane, "state.json");
  const holder = { pid: 1, space: "elsewhere", token: "other" };
  const claimElsewhere = (deaths: number) =>
    writeFileSync(state, JSON.stringify({ format: 1, holder, deaths }));
  return { queue, state, claimElsewhere };
}

test("skips a damaged request, forgets after three days and names a bad folder", async () => {
  const dir = scratchDir();
  const filesIn = (...path: string[]) => readdirSync(join(dir, "v1", ...path));
  const first = createWorkQueue<number>({ dir });
  for (const n of [1, 2]) await first.add("a", n, { delivery: `d${n}` });
  await first.tally("t", 5);
  await first.close();
  const [lane = ""] = filesIn("lanes");
  writeFileSync(join(dir, "v1/lanes", lane, filesIn("lanes", lane).sort()[0] ?? ""), "{");
  for (const part of ["deliveries", "tallies"]) {
    for (const name of filesIn(part)) utimesSync(join(dir, "v1", part, name), 1000, 1000);
  }
  const queue = createWorkQueue<number>({ dir });
  expect([await queue.add("a", 3, { delivery: "d1" }), await queue.tally("t", 0)]).toEqual([true, 0]);
  const seen = collectBatches(queue);
  await drained(queue);
  await queue.close();
  expect(seen).toEqual([["a", [2, 3]]]);
  expect(["lanes", "deliveries", "tallies", "drafts"].map((p) => filesIn(p).length)).toEqual([0, 1, 0, 0]);

  writeFileSync(join(dir, "file"), "");
  const blocked = createWorkQueue({ dir: join(dir, "file") });
  await expect(blocked.add("a", 1)).rejects.toMatchObject({ code: "STORE_FAILED" });
});

test("says so when it gives up a lane that keeps killing its workers", async () => {
  const { queue, state, claimElsewhere } = await openWithRequest();
  claimElsewhere(19);
  utimesSync(state, 1000, 1000);
  const heard: unknown[] = [];
  queue.work(async () => {}, { concurrency: 1, onError: (...report) => heard.push(report) });
  await drained(queue);
  expect(heard).toMatchObject([[{ code: "JOB_FAILED" }, { lane: "a", isFinal: true }]]);
});

test("fires the signal of a worker whose lane another has taken, and ignores its result", async () => {
  const { queue, claimElsewhere } = await openWithRequest();
  const { batches, worker } = holdBatches(queue);
  await untilEqual(() => batches.length, 1);
  claimElsewhere(0);
  await untilEqual(() => batches[0]?.signal.aborted, true);
  await worker.stop(0);
  expect(await queue.counts()).toEqual({ waiting: 0, active: 1 });
});
