import { setTimeout as sleep } from "node:timers/promises";
import { hashOf } from "@vetdiff/utils";
import type { Link } from "../link.js";
import { FORMAT } from "../record.js";
import type { DueLane } from "./lanes.js";

const NAME = "jobs";
const CLOSE_MS = 2000;

export type Jobs = Awaited<ReturnType<typeof openJobs>>;

/**
 * BullMQ hands the lanes out among the workers. A job only names a lane, whose requests and lease are kept
 * apart, so a job that is doubled does nothing, and one that is lost or has stalled too often is added again.
 */
export async function openJobs(link: Link, prefix: string, leaseMs: number) {
  const { Queue, Worker } = await import("bullmq");
  // The check of the version would print. Without it, a delay is rounded up to whole seconds.
  const common = { prefix, skipVersionCheck: true };
  const queue = new Queue(NAME, {
    ...common,
    connection: link.redis,
    streams: { events: { maxLen: 100 } },
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  });
  // Each command reports its own failure.
  queue.on("error", () => {});
  await queue.waitUntilReady();
  return {
    /** Never rejects: the workers' sweep offers the lane again. */
    async offer({ lane, dueAt }: DueLane, delay = 0): Promise<void> {
      const jobId = `${hashOf(lane)}-${dueAt}`;
      await queue.add("lane", { format: FORMAT, lane }, { jobId, delay }).catch(() => {});
    },
    consume(take: (lane: string) => Promise<void>, concurrency: number, onError: (error: Error) => void) {
      // A worker's commands wait out an outage.
      const patient = { maxRetriesPerRequest: null, enableOfflineQueue: true, commandTimeout: undefined };
      const connection = link.redis.duplicate({ ...patient, lazyConnect: false }).on("error", () => {});
      const worker = new Worker<{ lane: string }>(NAME, (job) => take(job.data.lane), {
        ...common,
        connection,
        concurrency,
        lockDuration: leaseMs,
        stalledInterval: Math.ceil(leaseMs / 2),
        runRetryDelay: 1000,
        // In seconds. A wait that an outage cut short keeps a closed worker's process alive for about as long.
        drainDelay: 1,
      });
      worker.on("error", (error) => {
        // The sweep reports an outage, and just once.
        if (link.redis.status === "ready") onError(link.explain(error));
      });
      return {
        pause: () => worker.pause(true),
        async close(): Promise<void> {
          const closing = worker.close(connection.status !== "ready");
          await Promise.race([closing, sleep(CLOSE_MS, undefined, { ref: false })]);
          connection.disconnect();
        },
      };
    },
    close: () => queue.close(),
  };
}
