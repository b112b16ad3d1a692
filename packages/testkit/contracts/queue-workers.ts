// testkit imports no package, so it describes the part of `WorkQueue` that the tests use.
export interface Queue {
  add(lane: string, request: number, options?: { delivery?: string }): Promise<boolean>;
  work(
    handle: (batch: Batch) => Promise<void>,
    options: {
      concurrency: number;
      onError?(error: unknown, about: { lane?: string; isFinal: boolean }): void;
    },
  ): { stop(graceMs: number): Promise<void> };
  counts(): Promise<{ waiting: number; active: number }>;
  tally(name: string, amount: number): Promise<number>;
  close(): Promise<void>;
}

interface Batch {
  lane: string;
  requests: number[];
  signal: AbortSignal;
  hasNewer(): Promise<boolean>;
}

/** Waits until `read` gives what is expected. */
export async function untilEqual(read: () => unknown, expected: unknown): Promise<void> {
  // Imported late, here and in the suites, since the benchmarks load testkit without vitest.
  const { expect } = await import("vitest");
  await expect.poll(read, { timeout: 60_000, interval: 10 }).toEqual(expected);
}

export const drained = (queue: Queue) => untilEqual(queue.counts, { waiting: 0, active: 0 });

/** Starts a worker whose batches end when the test says so, or when they are aborted. */
export function holdBatches(queue: Queue, concurrency = 1) {
  const batches: (Batch & { finish(): void })[] = [];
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

/** Starts a worker that finishes at once, and returns the list to which it adds each batch. */
export function collectBatches(queue: Queue): [string, number[]][] {
  const seen: [string, number[]][] = [];
  queue.work(async ({ lane, requests }) => void seen.push([lane, requests]), { concurrency: 1 });
  return seen;
}
