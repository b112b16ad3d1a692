import type { WorkQueue } from "@vetdiff/core";
import { queueOver } from "@vetdiff/core";
import { type QueueParts, serve } from "./serve.js";

export function createQueue<T>(parts: QueueParts, retryMs: number): WorkQueue<T> {
  const { lanes, jobs } = parts;
  return queueOver<T>(
    {
      async add(lane, request, { delivery } = {}) {
        const { isNew, dueAt } = await lanes.add(lane, request, delivery);
        // The request is safe by now, so the caller answers first.
        if (dueAt) setImmediate(() => jobs.offer({ lane, dueAt }));
        return isNew;
      },
      serve: (run, options) => serve(parts, run, options),
      counts: lanes.counts,
      tally: lanes.tally,
      // The connection is not the queue's own.
      close: async () => {},
    },
    { retryMs },
  );
}
