import { randomUUID } from "node:crypto";
import { inspect } from "node:util";
import { collectBatches, drained, holdBatches, startRedis, untilEqual } from "@vetdiff/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { openBoundedMap } from "../src/bounded-map.js";
import { connectRedis } from "../src/index.js";
import { openLink } from "../src/link.js";
import { openLanes } from "../src/queue/lanes.js";
import { encode } from "../src/record.js";

const password = `${randomUUID()}/@`;
const redis = await startRedis({ password });
const url = redis?.url ?? "";

async function open(leaseMs = 60_000) {
  const prefix = randomUUID();
  const stores = await connectRedis({ url, prefix, retryMs: 5, leaseMs });
  onTestFinished(stores.close);
  const link = await openLink(url);
  onTestFinished(() => link.redis.disconnect());
  const base = `${prefix}:v1`;
  return { link, base, queue: stores.queue<number>() };
}

async function expectFailure(work: Promise<unknown>, code = "STORE_FAILED") {
  const error = await work.catch((error) => error);
  expect(error).toMatchObject({ code });
  expect(inspect(error, { depth: null })).not.toContain(password.slice(0, 20));
}

describe.skipIf(!redis)("faults of Redis (needs redis-server)", () => {
  test("finds a request whose adder died before it added the job, and leaves nothing behind", async () => {
    const { link, base, queue } = await open();
    const seen = collectBatches(queue);
    await link.redis.multi().rpush(`${base}:requests:a`, encode("a", 1)).zadd(`${base}:due`, 0, "a").exec();
    await untilEqual(() => seen, [["a", [1]]]);
    await drained(queue);
    expect((await link.redis.keys(`${base}:*`)).filter((key) => !key.includes(":lanes:"))).toEqual([]);
  });

  test("handles a lane that a worker of the first release held when it was killed", async () => {
    const { link, base, queue } = await open();
    const leaseEnd = Date.now() + 30_000;
    await link.redis.rpush(`${base}:requests:a`, encode("a", 1), encode("a", 2));
    await link.redis.hset(`${base}:state:a`, { token: randomUUID(), failures: 0, size: 1, deaths: 0 });
    for (const set of ["due", "held"]) await link.redis.zadd(`${base}:${set}`, leaseEnd, "a");
    expect(await queue.counts()).toEqual({ waiting: 1, active: 0 });
    const seen = collectBatches(queue);
    await drained(queue);
    expect(seen).toEqual([["a", [1, 2]]]);
  });

  test("reports a damaged request, and handles the others", async () => {
    const { link, base, queue } = await open();
    for (const n of [1, 2]) await queue.add("a", n);
    await link.redis.lset(`${base}:requests:a`, 0, "{");
    const heard: unknown[] = [];
    queue.work(async ({ requests }) => void heard.push(requests), {
      concurrency: 1,
      onError: (error) => heard.push(error),
    });
    await drained(queue);
    expect(heard).toMatchObject([{ code: "STORE_FAILED" }, [2]]);
  });

  test("says so when it gives up a lane that keeps killing its workers", async () => {
    const { link, base, queue } = await open();
    await queue.add("a", 1);
    // The first job has stalled 19 times, and its twentieth worker is dead: it is active, and has no lock.
    await link.redis.hset(`${base}:lanes:1`, "stc", 19);
    await link.redis.rpoplpush(`${base}:lanes:wait`, `${base}:lanes:active`);
    expect(await queue.counts()).toEqual({ waiting: 1, active: 0 });
    const heard: unknown[] = [];
    queue.work(async () => {}, { concurrency: 1, onError: (...report) => heard.push(report) });
    await drained(queue);
    expect(heard).toMatchObject([[{ code: "JOB_FAILED" }, { lane: "a", isFinal: true }]]);
  });

  test("fires the signal of a worker whose lane another has taken, and ignores its result", async () => {
    const { link, base, queue } = await open(2000);
    await queue.add("a", 1);
    const { batches, worker } = holdBatches(queue);
    await untilEqual(() => batches.length, 1);
    await link.redis.set(`${base}:lanes:1:lock`, "another worker");
    await untilEqual(() => batches[0]?.signal.aborted, true);
    await worker.stop(0);
    expect(await queue.counts()).toEqual({ waiting: 0, active: 1 });
  });

  test("removes no request for a worker that finishes before it learns that it lost the lock", async () => {
    const { link, base, queue } = await open();
    await queue.add("a", 1);
    const { batches, worker } = holdBatches(queue);
    await untilEqual(() => batches.length, 1);
    await link.redis.set(`${base}:lanes:1:lock`, "another worker");
    batches[0]?.finish();
    await worker.stop(Infinity);
    expect(await link.redis.llen(`${base}:requests:a`)).toBe(1);
  });

  test("waits longer before each retry, and keeps the handler's error out of Redis", async () => {
    const { link, base } = await open();
    const stores = await connectRedis({ url, prefix: base.slice(0, -":v1".length), retryMs: 3_600_000 });
    onTestFinished(stores.close);
    const queue = stores.queue<number>();
    const { jobs } = await openLanes(link, base);
    await queue.add("a", 1);
    queue.work(() => Promise.reject(new Error(password)), { concurrency: 1 });
    const delays = async () => (await jobs.getDelayed()).map(({ delay }) => delay);
    await untilEqual(delays, [3_600_000]);
    await jobs.promoteJobs();
    await untilEqual(delays, [7_200_000]);
    expect(JSON.stringify(await jobs.getDelayed())).not.toContain(password);
    expect(await queue.counts()).toEqual({ waiting: 1, active: 0 });
  });

  test("fails without showing the password while Redis is down, and recovers", async () => {
    const { queue } = await open(1000);
    const quitter = (await open()).queue;
    const idle = holdBatches(quitter);
    await queue.add("a", 1);
    const { batches, seen } = holdBatches(queue);
    await untilEqual(() => batches.length > 0, true);
    await expectFailure(connectRedis({ url: url.replace("@", "wrong@") }));
    await expectFailure(connectRedis({ url: `${url}/99` }));
    await expectFailure(connectRedis({ url: decodeURIComponent(url) }), "INVALID_SETTINGS");
    await redis?.stop();
    await expectFailure(queue.add("a", 2));
    await expectFailure(connectRedis({ url }));
    await idle.worker.stop(0);
    await untilEqual(() => batches.at(-1)?.signal.aborted, true);
    const before = batches.length;
    await redis?.start();
    await untilEqual(() => seen()[before], [1]);
    await untilEqual(() => queue.add("a", 3).catch(() => false), true);
    batches[before]?.finish();
    await untilEqual(() => seen().flat().includes(3), true);
  });

  test("a stored keeps the newest within its bytes", async () => {
    const { link, base } = await open();
    const stored = openBoundedMap(link, base, { entries: 9, bytes: 10 });
    await stored.put("a", "1234", 1);
    await stored.put("b", "12345", 2);
    await stored.put("b", "1234", 2);
    await stored.use("a");
    await stored.put("c", "123456", 3);
    expect([await stored.names(), await stored.get("b")]).toEqual([["a", "c"], null]);
  });
});
