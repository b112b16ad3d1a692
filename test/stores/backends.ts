import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "tsup";
import { expect, onTestFinished } from "vitest";
import type { Batch, WorkQueue } from "../../packages/core/src/index.js";
import { createReviewCache, createReviewStore, createWorkQueue } from "../../packages/job-store/src/index.js";
import { connectRedis, type RedisStores } from "../../packages/job-store-redis/src/index.js";
import { scratchDir } from "../../packages/testkit/src/index.js";

/** One empty store, and a way to open any number of clients of it. */
export interface Place {
  options: object;
  open(): Promise<Omit<RedisStores, "close">>;
}

export function onFiles(): Place {
  const options = { dir: scratchDir(), retryMs: 5 };
  return {
    options,
    open: async () => ({
      queue<T>() {
        const queue = createWorkQueue<T>(options);
        onTestFinished(queue.close);
        return queue;
      },
      cache: createReviewCache({ dir: join(options.dir, "cache") }),
      reviews: (project) => createReviewStore({ dir: join(options.dir, project) }),
    }),
  };
}

export function onRedis(url: string, leaseMs = 60_000) {
  const options = { url, prefix: randomUUID(), retryMs: 5, leaseMs };
  return {
    options,
    async open() {
      const stores = await connectRedis(options);
      onTestFinished(stores.close);
      return stores;
    },
  };
}

/** Bundles the holder as the CLI is bundled: one file, with nothing beside it. */
export async function buildHolder() {
  const outDir = scratchDir();
  await build({
    config: false,
    silent: true,
    entry: { holder: fileURLToPath(new URL("holder.ts", import.meta.url)) },
    outDir,
    format: "cjs",
    target: "node20",
    noExternal: [/^/],
    outExtension: () => ({ js: ".cjs" }),
    esbuildOptions(options) {
      options.conditions = ["@vetdiff/source", "module"];
      options.mainFields = ["module", "main"];
    },
  });
  return (options: object) => {
    const child = fork(join(outDir, "holder.cjs"), [JSON.stringify(options)], { cwd: outDir, execArgv: [] });
    onTestFinished(() => void child.kill("SIGKILL"));
    const said: unknown[] = [];
    child.on("message", (message) => said.push(message));
    return { child, said };
  };
}

export const until = <T>(read: () => T) => expect.poll(read, { timeout: 60_000, interval: 10 });
export const drained = (queue: WorkQueue<number>) => until(queue.counts).toEqual({ waiting: 0, active: 0 });

/** Starts a worker whose batches end when the test says so, or when they are aborted. */
export function hold(queue: WorkQueue<number>, concurrency = 1) {
  const batches: (Batch<number> & { finish(): void })[] = [];
  const worker = queue.work(
    (batch) =>
      new Promise((finish) => {
        batches.push({ ...batch, finish });
        batch.signal.addEventListener("abort", () => finish());
      }),
    { concurrency },
  );
  return { worker, batches, seen: () => batches.map(({ requests }) => requests) };
}

/** Starts a worker that finishes at once. */
export function collect(queue: WorkQueue<number>): [string, number[]][] {
  const seen: [string, number[]][] = [];
  queue.work(async ({ lane, requests }) => void seen.push([lane, requests]), { concurrency: 1 });
  return seen;
}
