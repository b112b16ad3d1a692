import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import type { SavedReview } from "../../packages/core/src/index.js";
import { startRedis } from "../../packages/testkit/src/index.js";
import { buildHolder, collect, drained, hold, onFiles, onRedis, type Place, until } from "./backends.js";

const [redis, startHolder] = await Promise.all([startRedis(), buildHolder()]);
const range = (length: number) => Array.from({ length }, (_, index) => index);

describe("the stores on files", () => contract(onFiles));
describe.skipIf(!redis)("the stores on Redis (needs redis-server)", () =>
  contract(() => onRedis(redis?.url ?? "")),
);

function contract(newPlace: () => Place): void {
  const client = async (place = newPlace()) => (await place.open()).queue<number>();
  const clients = (count: number, place = newPlace()) => Promise.all(range(count).map(() => client(place)));

  test("hands over a lane's requests together, in order, after their adder has gone", async () => {
    const place = newPlace();
    const adder = await client(place);
    await Promise.all(range(12).map((n) => adder.add("o/r#1", n)));
    await adder.add("../é: 2", 99);
    await adder.close();
    const queue = await client(place);
    expect(await queue.counts()).toEqual({ waiting: 2, active: 0 });
    const seen = collect(queue);
    await drained(queue);
    expect(Object.fromEntries(seen)).toEqual({ "o/r#1": range(12), "../é: 2": [99] });
  });

  test("keeps what comes for an active lane from other workers, and tells its holder", async () => {
    const queue = await client();
    const { batches, seen } = hold(queue, 3);
    await queue.add("a", 1);
    await until(seen).toEqual([[1]]);
    expect(await batches[0]?.hasNewer()).toBe(false);
    await queue.add("a", 2);
    await queue.add("a", 3);
    await queue.add("b", 4);
    await until(seen).toEqual([[1], [4]]);
    expect([await batches[0]?.hasNewer(), await batches[1]?.hasNewer()]).toEqual([true, false]);
    expect(await queue.counts()).toEqual({ waiting: 0, active: 2 });
    batches[0]?.finish();
    await until(seen).toEqual([[1], [4], [2, 3]]);
  });

  test("gives each request once, and a lane to one worker, while many add and work", async () => {
    const queues = await clients(3);
    const handled: Record<string, number[]> = {};
    const busy = new Set<string>();
    const faults: unknown[] = [];
    for (const queue of queues) {
      let load = 0;
      queue.work(
        async ({ lane, requests }) => {
          if (++load > 2 || busy.has(lane)) faults.push(lane);
          busy.add(lane);
          await sleep(requests.length % 3);
          handled[lane] = [...(handled[lane] ?? []), ...requests];
          busy.delete(lane);
          load--;
        },
        { concurrency: 2, onError: (error) => faults.push(error) },
      );
    }
    const send = async (lane: number) => {
      for (const n of range(20)) await sleep(n % 4, await queues[(n + lane) % 3]?.add(`${lane}`, n));
    };
    await Promise.all(range(8).map(send));
    await Promise.all(queues.map(drained));
    expect(faults).toEqual([]);
    expect(handled).toEqual(Object.fromEntries(range(8).map((lane) => [lane, range(20)])));
  });

  test("stores a delivery once, whoever adds it and even after it was handled", async () => {
    const place = newPlace();
    const added = await Promise.all((await clients(4, place)).map((q) => q.add("a", 1, { delivery: "d" })));
    expect(added.sort()).toEqual([false, false, false, true]);
    const queue = await client(place);
    const seen = collect(queue);
    await drained(queue);
    expect(await queue.add("b", 2, { delivery: "d" })).toBe(false);
    expect([seen, await queue.counts()]).toEqual([[["a", [1]]], { waiting: 0, active: 0 }]);
  });

  test("tries five times since the newest request, and gives up only what it tried", async () => {
    const queue = await client();
    const seen: number[][] = [];
    const finals: unknown[] = [];
    await queue.add("a", 1);
    queue.work(
      async ({ requests }) => {
        seen.push(requests);
        if (seen.length === 2 || seen.length === 7) await queue.add("a", seen.length);
        if (seen.length < 9) throw new Error(`${seen.length}`);
      },
      {
        concurrency: 2,
        onError(error, { lane, isFinal }) {
          if (isFinal) finals.push([lane, String(error)]);
          throw new Error("a faulty listener");
        },
      },
    );
    await drained(queue);
    expect(seen).toEqual([[1], [1], ...range(5).map(() => [1, 2]), [7], [7]]);
    expect(finals).toEqual([["a", "Error: 7"]]);
  });

  test("a stop with grace finishes its lanes and takes no more; one without hands them on", async () => {
    const queue = await client();
    const patient = hold(queue, 2);
    await queue.add("a", 1);
    await until(patient.seen).toEqual([[1]]);
    const stopping = patient.worker.stop(Infinity);
    await queue.add("b", 2);
    patient.batches[0]?.finish();
    await stopping;
    expect([patient.seen(), patient.batches[0]?.signal.aborted]).toEqual([[[1]], false]);

    const hasty = hold(queue);
    await until(hasty.seen).toEqual([[2]]);
    await hasty.worker.stop(0);
    expect([hasty.batches[0]?.signal.aborted, await queue.counts()]).toEqual([
      true,
      { waiting: 1, active: 0 },
    ]);
    await until(hold(queue).seen).toEqual([[2]]);
  });

  test("takes over the lane of a process that is killed, time after time", async () => {
    const place = newPlace();
    const queue = await client(place);
    for (const n of range(3)) {
      await queue.add("a", n);
      const { child, said } = startHolder({ ...place.options, leaseMs: 400 });
      await until(() => said[0]).toEqual(range(n + 1));
      child.kill("SIGKILL");
      await until(() => child.signalCode).toBe("SIGKILL");
    }
    const seen = collect(queue);
    await drained(queue);
    expect(seen).toEqual([["a", [0, 1, 2]]]);
  });

  test("shares tallies, and refuses bad numbers and a lane that is full", async () => {
    const place = newPlace();
    const queues = await clients(4, place);
    const totals = await Promise.all(queues.flatMap((queue) => range(10).map(() => queue.tally("t", 1))));
    expect(totals.sort((a, b) => a - b)).toEqual(range(41).slice(1));
    const queue = await client(place);
    await expect(queue.tally("t", Number.NaN)).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
    expect([await queue.tally("t", -0.5), await queue.tally("other", 0)]).toEqual([39.5, 0]);
    expect(() => queue.work(async () => {}, { concurrency: 0 })).toThrow("concurrency cannot be 0.");
    for (const _ of range(10)) await Promise.all(range(100).map((n) => queue.add("a", n)));
    await expect(queue.add("a", 0, { delivery: "d" })).rejects.toMatchObject({ code: "BUSY" });
    expect(await queue.add("b", 0, { delivery: "d" })).toBe(true);
  });

  test("the cache gives another client exactly what was set", async () => {
    const place = newPlace();
    const [{ cache }, other] = [await place.open(), await place.open()];
    const value = { text: "\udce9\0é", list: [], none: null, big: 2 ** 53 - 1 };
    await cache.set("", 1);
    await cache.set("", value);
    await cache.set("zero", 0);
    expect(await Promise.all(["", "zero", "missing"].map(other.cache.get))).toEqual([value, 0, null]);
  });

  test("reviews are found by name, listed newest first, kept apart by project, and pruned", async () => {
    const stores = await newPlace().open();
    const store = stores.reviews("p");
    const [old, middle, newest] = [saved(1, "aaa"), saved(1000, "fff"), saved(1001, "bbb")];
    for (const review of [newest, old, middle, old]) await store.save(review);
    expect([await store.list(), await store.list({ limit: 1 })]).toEqual([[newest, middle, old], [newest]]);
    const names = [old.id, `${middle.id}.json`, "20260131-094500", "bbb", "nothing", ""];
    expect(await Promise.all(names.map(store.get))).toEqual([old, middle, old, newest, null, null]);
    for (const bad of [() => store.get("2026"), () => store.save({ ...old, id: "../a" })]) {
      await expect(bad()).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
    }
    expect(await stores.reviews("q").list()).toEqual([]);
    await Promise.all(range(230).map((n) => store.save(saved(2000 + n, `n${n}`))));
    expect([await store.get(old.id), (await store.list({ limit: 200 })).length]).toEqual([null, 200]);
  });
}

function saved(milliseconds: number, suffix: string): SavedReview {
  return {
    format: 1,
    id: `20260131-09450${Math.floor(milliseconds / 1000)}-${suffix}`,
    created_at: new Date(Date.UTC(2026, 0, 31, 9, 45, 0, milliseconds)).toISOString(),
    ...{ verdict: "pass", summary: "Fine", model: null, issues: [], suppressed: [], coverage: [] },
    usage: { requests: 0, input_tokens: 0, output_tokens: 0, cached_files: 0 },
    ...{ fail_on: "high", change: { kind: "staged", label: "staged" }, branch: null, commit: null },
    ...{ objective: null, profile: null, lenses: [], notices: [], project_path: "/p", diff: "+\udce9\n" },
  };
}
