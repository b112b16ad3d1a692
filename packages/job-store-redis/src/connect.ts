import type { ReviewCache, ReviewStore, WorkQueue } from "@vetdiff/core";
import { createCache } from "./cache.js";
import { openLink } from "./link.js";
import { openJobs } from "./queue/jobs.js";
import { openLanes } from "./queue/lanes.js";
import { createQueue } from "./queue/queue.js";
import { FORMAT } from "./record.js";
import { requireWhole } from "./require-whole.js";
import { createReviews } from "./reviews.js";

export interface RedisStores {
  /** A client of the prefix's one queue. Closing it stops its workers and leaves the connection open. */
  queue<T>(): WorkQueue<T>;
  /** The 20,000 entries that were used last, and at most 100 MB. */
  cache: ReviewCache;
  /** The project's newest 200 reviews, and at most 200 MB. */
  reviews(project: string): ReviewStore;
  close(): Promise<void>;
}

/** Opens the stores that any number of machines share. It needs Redis 6.2 or later, and not a cluster. */
export async function connectRedis(options: {
  url: string;
  /** Starts every key. The default is "vetdiff". */
  prefix?: string;
  /** The wait before a failed lane's second try of five, which doubles each time. The default is 15 s. */
  retryMs?: number;
  /** How long a silent worker keeps its lane. The default is 30 s. */
  leaseMs?: number;
}): Promise<RedisStores> {
  const { url, prefix = "vetdiff", retryMs = 15_000, leaseMs = 30_000 } = options;
  requireWhole("retryMs", retryMs, 0);
  requireWhole("leaseMs", leaseMs, 100);
  const base = `${prefix}:v${FORMAT}`;
  const link = await openLink(url);
  const jobs = await openJobs(link, base, leaseMs).catch((cause) => {
    link.redis.disconnect();
    throw link.explain(cause);
  });
  const lanes = openLanes(link, base, leaseMs);
  const queues: { close(): Promise<void> }[] = [];
  return {
    queue<T>() {
      const queue = createQueue<T>({ lanes, jobs, leaseMs }, retryMs);
      queues.push(queue);
      return queue;
    },
    cache: createCache(link, base),
    reviews: (project) => createReviews(link, base, project),
    async close() {
      await Promise.all(queues.splice(0).map((queue) => queue.close()));
      await jobs.close();
      await link.redis.quit().catch(() => link.redis.disconnect());
    },
  };
}
