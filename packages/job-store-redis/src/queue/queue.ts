import { VetdiffError, type Worker, type WorkOptions, type WorkQueue } from "@vetdiff/core";
import { requireWhole } from "../require-whole.js";
import type { QueueParts } from "./run-lane.js";
import { startWorker } from "./worker.js";

export function createQueue<T>(parts: QueueParts): WorkQueue<T> {
  const { lanes, jobs } = parts;
  const workers: Worker[] = [];
  return {
    async add(lane, request, { delivery } = {}) {
      const { isNew, dueAt } = await lanes.add(lane, request, delivery);
      // The request is safe by now, so the caller answers first.
      if (dueAt) setImmediate(() => jobs.offer({ lane, dueAt }));
      return isNew;
    },
    work(handle, { concurrency, onError }) {
      requireWhole("concurrency", concurrency, 1);
      const report: WorkOptions["onError"] = (error, about) => {
        try {
          onError?.(error, about);
        } catch {
          // A listener's fault must not leave a lane held.
        }
      };
      const worker = startWorker({ ...parts, handle, report }, concurrency);
      workers.push(worker);
      return worker;
    },
    counts: lanes.counts,
    async tally(name, amount) {
      if (Number.isFinite(amount)) return lanes.tally(name, amount);
      throw new VetdiffError("INVALID_ARGUMENT", `${amount} cannot be added to ${name}.`, {
        hint: "Give a finite number.",
      });
    },
    async close() {
      await Promise.all(workers.splice(0).map((worker) => worker.stop(0)));
    },
  };
}
