import { VetdiffError } from "@vetdiff/core";
import { hashOf } from "@vetdiff/utils";
import { type Job, Queue } from "bullmq";
import type { Link } from "../link.js";
import { encode, FORMAT } from "../record.js";
import { ADD, REMOVE } from "./scripts.js";

/** `failedSize` is how many requests the lane had when the handler last failed. */
export type LaneJob = Job<{ format: number; lane: string; failedSize?: number }>;
export type Lanes = Awaited<ReturnType<typeof openLanes>>;

/**
 * Each lane is a list of requests, and one BullMQ job that names it. BullMQ deduplicates the jobs by lane: a
 * request that comes while the job waits joins it, and one that comes while it runs gets a job after it.
 */
export async function openLanes(link: Link, prefix: string) {
  const { redis } = link;
  const jobs = new Queue<LaneJob["data"]>("lanes", {
    prefix,
    connection: redis,
    // The check prints warnings. Without it, BullMQ may round a delay up to whole seconds.
    skipVersionCheck: true,
    streams: { events: { maxLen: 100 } },
    defaultJobOptions: {
      attempts: 5,
      backoff: { type: "custom" },
      removeOnComplete: true,
      removeOnFail: true,
    },
  });
  // Each command reports its own failure.
  jobs.on("error", () => {});
  await jobs.waitUntilReady();

  // The sorted set of all lanes that have requests.
  const lanesKey = `${prefix}:due`;
  const requestsKey = (lane: string) => `${prefix}:requests:${lane}`;
  const lockKey = (jobId?: string) => jobs.toKey(`${jobId}:lock`);
  const schedule = (lane: string) =>
    jobs.add(
      "lane",
      { format: FORMAT, lane },
      { deduplication: { id: hashOf(lane), keepLastIfActive: true } },
    );

  return {
    jobs,
    schedule,
    async add(lane: string, request: unknown, { delivery }: { delivery?: string } = {}): Promise<boolean> {
      const keys = [lanesKey, requestsKey(lane), `${prefix}:deliveries`];
      const result = await link.run(ADD, keys, lane, encode(lane, request), delivery ? hashOf(delivery) : "");
      if (result === "full") {
        throw new VetdiffError("BUSY", `The queue has no room for ${lane}.`, {
          hint: "Check that a worker is running, then send the request again.",
        });
      }
      // The request is stored by now, and `scheduleOrphans` makes up for a failure.
      if (result === "added") await schedule(lane).catch(() => {});
      return result === "added";
    },
    /** Schedules the lanes that have no job, as when a process was killed in the middle of `add`. */
    async scheduleOrphans(): Promise<void> {
      const scheduled = await jobs.getJobCountByTypes("waiting", "delayed", "active");
      if (scheduled >= (await redis.zcard(lanesKey))) return;
      await Promise.all((await redis.zrange(lanesKey, 0, -1)).map(schedule));
    },
    read: (lane: string) => redis.lrange(requestsKey(lane), 0, -1),
    size: (lane: string) => redis.llen(requestsKey(lane)),
    remove: ({ id, token = "", data: { lane } }: LaneJob, count: number) =>
      link.run<void>(REMOVE, [lanesKey, requestsKey(lane), lockKey(id)], lane, count, token),
    async counts(): Promise<{ waiting: number; active: number }> {
      // A killed worker's job stays active until another worker finds it stalled, but its lock expires.
      const locks = (await jobs.getRanges(["active"], 0, -1)).map(lockKey);
      const locked = locks.length > 0 ? await redis.exists(locks) : 0;
      const all = await redis.zcard(lanesKey);
      const active = Math.min(locked, all);
      return { waiting: all - active, active };
    },
  };
}
