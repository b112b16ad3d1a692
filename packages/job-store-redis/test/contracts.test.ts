import { randomUUID } from "node:crypto";
import { startRedis, testReviewCache, testReviewStore, testWorkQueue } from "@vetdiff/testkit";
import { describe, onTestFinished } from "vitest";
import { connectRedis } from "../src/index.js";

const redis = await startRedis();
const newOptions = () => ({ url: redis?.url ?? "", prefix: randomUUID(), retryMs: 5, leaseMs: 60_000 });

async function connect(options = newOptions()) {
  const stores = await connectRedis(options);
  onTestFinished(stores.close);
  return stores;
}

describe.skipIf(!redis)("the stores on Redis (needs redis-server)", async () => {
  await testReviewCache(async () => {
    const options = newOptions();
    return [(await connect(options)).cache, (await connect(options)).cache];
  });

  await testReviewStore(async () => (await connect()).reviews);

  await testWorkQueue(
    () => {
      const options = newOptions();
      return { options, open: async () => (await connect(options)).queue<number>() };
    },
    new URL("stuck-worker.ts", import.meta.url),
  );
});
