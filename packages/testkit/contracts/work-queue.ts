import { fork } from "node:child_process";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { bundleProgram } from "./bundle-program.js";
import { collectBatches, drained, holdBatches, type Queue, untilEqual } from "./queue-workers.js";

/** One empty queue, whose failed lanes are retried within milliseconds. */
interface QueueStore {
  /** Opens another client, which is closed after the test. */
  open(): Promise<Queue>;
  /** What `stuckWorker` needs to open it. */
  options: object;
}

const range = (length: number) => Array.from({ length }, (_, index) => index);
const clients = (count: number, store: QueueStore) => Promise.all(range(count).map(() => store.open()));

/**
 * Declares the tests that every `WorkQueue` must pass. `stuckWorker` is a program that takes a store's `options`
 * as JSON, sends its parent the requests of each batch, and never finishes one.
 */
export async function testWorkQueue(newStore: () => QueueStore, stuckWorker: URL): Promise<void> {
  const { expect, onTestFinished, test } = await import("vitest");

  test("hands over a lane's requests together, in order, after their adder has gone", async () => {
    const store = newStore();
    const adder = await store.open();
    await Promise.all(range(12).map((n) => adder.add("o/r#1", n)));
    await adder.add("../é: 2", 99);
    await adder.close();
    const queue = await store.open();
    expect(await queue.counts()).toEqual({ waiting: 2, active: 0 });
    const seen = collectBatches(queue);
    await drained(queue);
    expect(Object.fromEntries(seen)).toEqual({ "o/r#1": range(12), "../é: 2": [99] });
  });

  test("keeps what comes for an active lane from other workers, and tells its holder", async () => {
    const queue = await newStore().open();
    const { batches, seen } = holdBatches(queue, 3);
    await queue.add("a", 1);
    await untilEqual(seen, [[1]]);
    expect(await batches[0]?.hasNewer()).toBe(false);
    await queue.add("a", 2);
    await queue.add("a", 3);
    await queue.add("b", 4);
    await untilEqual(seen, [[1], [4]]);
    expect([await batches[0]?.hasNewer(), await batches[1]?.hasNewer()]).toEqual([true, false]);
    expect(await queue.counts()).toEqual({ waiting: 0, active: 2 });
    batches[0]?.finish();
    await untilEqual(seen, [[1], [4], [2, 3]]);
  });

  test("gives each request once, and a lane to one worker, while many add and work", async () => {
    const queues = await clients(3, newStore());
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
    const store = newStore();
    const added = await Promise.all((await clients(4, store)).map((q) => q.add("a", 1, { delivery: "d" })));
    expect(added.sort()).toEqual([false, false, false, true]);
    const queue = await store.open();
    const seen = collectBatches(queue);
    await drained(queue);
    expect(await queue.add("b", 2, { delivery: "d" })).toBe(false);
    expect([seen, await queue.counts()]).toEqual([[["a", [1]]], { waiting: 0, active: 0 }]);
  });

  test("tries five times since the newest request, and gives up only what it tried", async () => {
    const queue = await newStore().open();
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
    const queue = await newStore().open();
    const patient = holdBatches(queue, 2);
    await queue.add("a", 1);
    await untilEqual(patient.seen, [[1]]);
    const stopping = patient.worker.stop(Infinity);
    await queue.add("b", 2);
    patient.batches[0]?.finish();
    await stopping;
    expect([patient.seen(), patient.batches[0]?.signal.aborted]).toEqual([[[1]], false]);

    const hasty = holdBatches(queue);
    await untilEqual(hasty.seen, [[2]]);
    await hasty.worker.stop(0);
    expect([hasty.batches[0]?.signal.aborted, await queue.counts()]).toEqual([
      true,
      { waiting: 1, active: 0 },
    ]);
    await untilEqual(holdBatches(queue).seen, [[2]]);
  });

  test("takes over the lane of a process that is killed, time after time", async () => {
    const program = await bundleProgram(stuckWorker);
    const store = newStore();
    const queue = await store.open();
    for (const n of range(3)) {
      await queue.add("a", n);
      const child = fork(program, [JSON.stringify(store.options)], { cwd: dirname(program), execArgv: [] });
      onTestFinished(() => void child.kill("SIGKILL"));
      const said: unknown[] = [];
      child.on("message", (message) => said.push(message));
      await untilEqual(() => said[0], range(n + 1));
      child.kill("SIGKILL");
      await untilEqual(() => child.signalCode, "SIGKILL");
    }
    const seen = collectBatches(queue);
    await drained(queue);
    expect(seen).toEqual([["a", [0, 1, 2]]]);
  });

  test("shares tallies, and refuses bad numbers and a lane that is full", async () => {
    const store = newStore();
    const queues = await clients(4, store);
    const totals = await Promise.all(queues.flatMap((queue) => range(10).map(() => queue.tally("t", 1))));
    expect(totals.sort((a, b) => a - b)).toEqual(range(41).slice(1));
    const queue = await store.open();
    await expect(queue.tally("t", Number.NaN)).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
    expect([await queue.tally("t", -0.5), await queue.tally("other", 0)]).toEqual([39.5, 0]);
    expect(() => queue.work(async () => {}, { concurrency: 0 })).toThrow("concurrency cannot be 0.");
    for (const _ of range(10)) await Promise.all(range(100).map((n) => queue.add("a", n)));
    await expect(queue.add("a", 0, { delivery: "d" })).rejects.toMatchObject({ code: "BUSY" });
    expect(await queue.add("b", 0, { delivery: "d" })).toBe(true);
  });

  test("does not wait for a handler that ignores its signal, and keeps its requests", async () => {
    const queue = await newStore().open();
    const seen: number[][] = [];
    await queue.add("a", 1);
    const worker = queue.work(({ requests }) => new Promise(() => seen.push(requests)), { concurrency: 1 });
    await untilEqual(() => seen, [[1]]);
    await worker.stop(0);
    await untilEqual(holdBatches(queue).seen, [[1]]);
  });
}
