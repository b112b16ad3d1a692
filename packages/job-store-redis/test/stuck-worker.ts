import { connectRedis } from "../src/index.js";

process.on("disconnect", () => process.exit());
void connectRedis({ ...JSON.parse(process.argv[2] ?? ""), leaseMs: 400 }).then((stores) =>
  stores.queue().work(({ requests }) => new Promise(() => process.send?.(requests)), { concurrency: 1 }),
);
