import { hashOf, VetdiffError, type Worker, type WorkOptions, type WorkQueue } from "@vetdiff/core";
import { storeError } from "../store-error.js";
import { addRequest } from "./add.js";
import { ageOf, QueueFolder, REMEMBER_MS, readRecord } from "./folder.js";
import { isHeld, laneDirs, requestsIn } from "./lanes.js";
import { prune } from "./prune.js";
import { startWorker } from "./worker.js";

const PRUNE_EVERY_MS = 3_600_000;

/**
 * A queue in one folder, for any number of one machine's processes. A failed lane is tried five times: again
 * after `retryMs` (15 s), which doubles each time. `add` fails with BUSY beyond 10,000 lanes or 1,000 requests
 * in one. The newest 100,000 deliveries and tallies are kept, for three days.
 */
export function createWorkQueue<T>(options: { dir: string; retryMs?: number }): WorkQueue<T> {
  const { retryMs = 15_000 } = options;
  requireWhole("retryMs", retryMs, 0);
  const folder = new QueueFolder(options.dir);
  const workers: Worker[] = [];
  let pruning = Promise.resolve();
  let prunedAt = 0;

  function pruneIfDue(): void {
    if (Date.now() - prunedAt < PRUNE_EVERY_MS) return;
    prunedAt = Date.now();
    // Nobody waits for it, and the next round makes up for a failure.
    pruning = prune(folder).catch(() => {});
  }

  return {
    add: (lane, request, { delivery } = {}) =>
      addRequest(folder, { lane, request, delivery }).finally(pruneIfDue),
    work(handle, { concurrency, onError }) {
      requireWhole("concurrency", concurrency, 1);
      const report: WorkOptions["onError"] = (error, about) => {
        try {
          onError?.(error, about);
        } catch {
          // A listener's fault must not leave a lane held.
        }
      };
      const worker = startWorker({ folder, retryMs, handle, report }, concurrency);
      workers.push(worker);
      return worker;
    },
    async counts() {
      try {
        const lanes = laneDirs(folder).filter((dir) => requestsIn(dir).length > 0);
        const active = lanes.filter((dir) => isHeld(dir)).length;
        return { waiting: lanes.length - active, active };
      } catch (cause) {
        throw storeError("read", folder.root, cause);
      }
    },
    async tally(name, amount) {
      if (!Number.isFinite(amount)) {
        throw new VetdiffError("INVALID_ARGUMENT", `${amount} cannot be added to ${name}.`, {
          hint: "Give a finite number.",
        });
      }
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
      await Promise.all([pruning, ...workers.splice(0).map((worker) => worker.stop(0))]);
    },
  };
}

function requireWhole(name: string, value: number, least: number): void {
  if (Number.isInteger(value) && value >= least) return;
  throw new VetdiffError("INVALID_ARGUMENT", `${name} cannot be ${value}.`, {
    hint: `Give a whole number from ${least} up.`,
  });
}
