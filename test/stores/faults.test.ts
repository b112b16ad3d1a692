import { randomUUID } from "node:crypto";
import { readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { createWorkQueue } from "../../packages/job-store/src/index.js";
import { connectRedis } from "../../packages/job-store-redis/src/index.js";
import { openLink } from "../../packages/job-store-redis/src/link.js";
import { openLanes } from "../../packages/job-store-redis/src/queue/lanes.js";
import { openShelf } from "../../packages/job-store-redis/src/shelf.js";
import { scratchDir, startRedis } from "../../packages/testkit/src/index.js";
import { collect, drained, hold, onRedis, until } from "./backends.js";

const password = `${randomUUID()}/@`;
const redis = await startRedis({ password });
const url = redis?.url ?? "";

test("the queue on files skips a damaged request, forgets after three days and names a bad folder", async () => {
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
  const seen = collect(queue);
  await drained(queue);
  await queue.close();
  expect(seen).toEqual([["a", [2, 3]]]);
  expect(["lanes", "deliveries", "tallies", "drafts"].map((p) => filesIn(p).length)).toEqual([0, 1, 0, 0]);

  writeFileSync(join(dir, "file"), "");
  const blocked = createWorkQueue({ dir: join(dir, "file") });
  await expect(blocked.add("a", 1)).rejects.toMatchObject({ code: "STORE_FAILED" });
});

describe.skipIf(!redis)("faults of Redis (needs redis-server)", () => {
  async function open(leaseMs?: number) {
    const place = onRedis(url, leaseMs);
    const link = await openLink(url);
    onTestFinished(() => link.redis.disconnect());
    const base = `${place.options.prefix}:v1`;
    return { link, base, queue: (await place.open()).queue<number>() };
  }

  async function expectFailure(work: Promise<unknown>, code = "STORE_FAILED") {
    const error = await work.catch((error) => error);
    expect(error).toMatchObject({ code });
    expect(inspect(error, { depth: null })).not.toContain(password.slice(0, 20));
  }

  test("finds a request whose adder died before it added the job, and leaves nothing behind", async () => {
    const { link, base, queue } = await open();
    const seen = collect(queue);
    await openLanes(link, base, 1000).add("a", 1);
    await until(() => seen).toEqual([["a", [1]]]);
    await drained(queue);
    expect((await link.redis.keys(`${base}:*`)).filter((key) => !key.includes(":jobs:"))).toEqual([]);
  });

  test("says so when it gives up a lane that keeps killing its workers", async () => {
    const { link, base, queue } = await open();
    await queue.add("a", 1);
    for (let n = 0; n < 20; n++) await openLanes(link, base, 0).claim("a");
    const heard: unknown[] = [];
    queue.work(async () => {}, { concurrency: 1, onError: (...report) => heard.push(report) });
    await drained(queue);
    expect(heard).toMatchObject([[{ code: "JOB_FAILED" }, { lane: "a", isFinal: true }]]);
  });

  test("fires the signal of a worker whose lane another has taken, and ignores its result", async () => {
    const { link, base, queue } = await open(2000);
    await queue.add("a", 1);
    const { batches, worker } = hold(queue);
    await until(() => batches.length).toBe(1);
    const lanes = openLanes(link, base, 600_000);
    await until(() => link.redis.zadd(`${base}:due`, 0, "a").then(() => lanes.claim("a"))).not.toBeNull();
    await until(() => batches[0]?.signal.aborted).toBe(true);
    await worker.stop(0);
    expect(await queue.counts()).toEqual({ waiting: 0, active: 1 });
  });

  test("fails without showing the password while Redis is down, and recovers", async () => {
    const { queue } = await open(1000);
    const quitter = (await open()).queue;
    const idle = hold(quitter);
    await queue.add("a", 1);
    const { batches, seen } = hold(queue);
    await until(() => batches.length).toBeGreaterThan(0);
    await expectFailure(connectRedis({ url: url.replace("@", "wrong@") }));
    await expectFailure(connectRedis({ url: `${url}/99` }));
    await expectFailure(connectRedis({ url: decodeURIComponent(url) }), "INVALID_SETTINGS");
    await redis?.stop();
    await expectFailure(queue.add("a", 2));
    await expectFailure(connectRedis({ url }));
    await idle.worker.stop(0);
    await until(() => batches.at(-1)?.signal.aborted).toBe(true);
    const before = batches.length;
    await redis?.start();
    await until(() => seen()[before]).toEqual([1]);
    await until(() => queue.add("a", 3)).toBe(true);
    batches[before]?.finish();
    await until(() => seen().flat()).toContain(3);
  });

  test("a shelf keeps the newest within its bytes", async () => {
    const { link, base } = await open();
    const shelf = openShelf(link, base, { entries: 9, bytes: 10 });
    await shelf.put("a", "1234", 1);
    await shelf.put("b", "12345", 2);
    await shelf.put("b", "1234", 2);
    await shelf.use("a");
    await shelf.put("c", "123456", 3);
    expect([await shelf.names(), await shelf.get("b")]).toEqual([["a", "c"], null]);
  });
});
