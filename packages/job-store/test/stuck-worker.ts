import { createWorkQueue } from "../src/index.js";

process.on("disconnect", () => process.exit());
const queue = createWorkQueue(JSON.parse(process.argv[2] ?? ""));
queue.work(({ requests }) => new Promise(() => process.send?.(requests)), { concurrency: 1 });
