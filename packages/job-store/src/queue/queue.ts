import { invalidArgument, requireWholeNumber, type Worker, type WorkQueue } from "@vetdiff/core";
import { storeError } from "@vetdiff/system";
import { hashOf } from "@vetdiff/utils";
import { addRequest } from "./add.js";
import { ageOf, QueueFolder, REMEMBER_MS, readRecord } from "./folder.js";
import { countLanes } from "./lanes.js";
import { prune } from "./prune.js";
import { startWorker } from "./worker.js";

const PRUNE_EVERY = { ms: 3_600_000, calls: 10_000 };

/**
 * A queue in one folder, for any number of one machine's processes. A failed lane is tried five times: again
 * after `retryMs` (15 s), which doubles each time. `add` fails with BUSY beyond 10,000 lanes or 1,000 requests
 * in one. The newest 100,000 deliveries and tallies are kept, for three days.
 */
export function createWorkQueue<T>(options: { dir: string; retryMs?: number }): WorkQueue<T> {
  const { retryMs = 15_000 } = options;
  requireWholeNumber("retryMs", retryMs, 0);
  const folder = new QueueFolder(options.dir);
  const workers: Worker[] = [];
  let pruning = Promise.resolve();
  let prunedAt = 0;
  let calls = 0;
  let counting: ReturnType<typeof countLanes> | undefined;

  function pruneIfDue(): void {
    if (++calls % PRUNE_EVERY.calls !== 0 && Date.now() - prunedAt < PRUNE_EVERY.ms) return;
    prunedAt = Date.now();
    // Nobody waits for it, and the next pruning makes up for a failure.
    pruning = pruning.then(() => prune(folder)).catch(() => {});
  }

  return {
    add: (lane, request, { delivery } = {}) =>
      addRequest(folder, { lane, request, delivery }).finally(pruneIfDue),
    work(handle, { concurrency, onError }) {
      requireWholeNumber("concurrency", concurrency, 1);
      const worker = startWorker(folder, handle, { concurrency, onError, retryMs });
      workers.push(worker);
      return worker;
    },
    counts() {
      // Callers share a count that is under way, since it reads every lane.
      counting ??= countLanes(folder)
        .catch((cause) => Promise.reject(storeError("read", folder.root, cause)))
        .finally(() => {
          counting = undefined;
        });
      return counting;
    },
    async tally(name, amount) {
      if (!Number.isFinite(amount))
        throw invalidArgument(`${amount} cannot be added to ${name}.`, "Give a finite number.");
      const path = folder.path("tallies", hashOf(name));
      const total = await folder.change(() => {
        const before = ageOf(path) < REMEMBER_MS ? (readRecord<{ total: number }>(path)?.total ?? 0) : 0;
        if (amount !== 0) folder.write(path, { total: before + amount });
        return before + amount;
      });
      pruneIfDue();
      return total;
    },
    async close() {
      await Promise.all(workers.splice(0).map((worker) => worker.stop(0)));
      await pruning;
    },
  };
}
