import { invalidArgument, requireWholeNumber, type Worker, type WorkQueue } from "@vetdiff/core";
import { TALLY } from "./scripts.js";
import { type QueueParts, startWorker } from "./worker.js";

export function createQueue<T>(parts: QueueParts): WorkQueue<T> {
  const { link, lanes, prefix } = parts;
  const workers: Worker[] = [];
  return {
    add: lanes.add,
    work(handle, options) {
      requireWholeNumber("concurrency", options.concurrency, 1);
      const worker = startWorker(parts, handle, options);
      workers.push(worker);
      return worker;
    },
    counts: () => lanes.counts().catch((cause) => Promise.reject(link.explain(cause))),
    async tally(name, amount) {
      if (Number.isFinite(amount)) return Number(await link.run(TALLY, [`${prefix}:tally:${name}`], amount));
      throw invalidArgument(`${amount} cannot be added to ${name}.`, "Give a finite number.");
    },
    async close() {
      await Promise.all(workers.splice(0).map((worker) => worker.stop(0)));
    },
  };
}
