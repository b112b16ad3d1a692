import { join } from "node:path";
import { scratchDir, testReviewCache, testReviewStore, testWorkQueue } from "@vetdiff/testkit";
import { onTestFinished } from "vitest";
import { createReviewCache, createReviewStore, createWorkQueue } from "../src/index.js";

await testReviewCache(async () => {
  const dir = scratchDir();
  return [createReviewCache({ dir }), createReviewCache({ dir })];
});

await testReviewStore(async () => {
  const dir = scratchDir();
  return (project) => createReviewStore({ dir: join(dir, project) });
});

await testWorkQueue(
  () => {
    const options = { dir: scratchDir(), retryMs: 5 };
    async function open() {
      const queue = createWorkQueue<number>(options);
      onTestFinished(queue.close);
      return queue;
    }
    return { options, open };
  },
  new URL("stuck-worker.ts", import.meta.url),
);
