// A worker in a process of its own, which never finishes a lane.
import { createWorkQueue } from "../../packages/job-store/src/index.js";
import { connectRedis } from "../../packages/job-store-redis/src/index.js";

async function main(options: { dir: string } | { url: string }): Promise<void> {
  const queue = "dir" in options ? createWorkQueue(options) : (await connectRedis(options)).queue();
  queue.work(
    ({ requests, signal }) => {
      process.send?.(requests);
      signal.addEventListener("abort", () => process.send?.("lost"));
      return new Promise(() => {});
    },
    { concurrency: 1 },
  );
}

process.on("disconnect", () => process.exit());
void main(JSON.parse(process.argv[2] ?? ""));
