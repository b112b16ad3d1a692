import { setTimeout as sleep } from "node:timers/promises";
import { type Batch, throwIfAborted } from "@vetdiff/core";
import type { Forge, PullRequest } from "@vetdiff/forges";

const POLL_MS = 500;
const MAX_POLL_MS = 15_000;

/** Runs `work`, and stops it with null once the pull request has another head or is closed. */
export async function unlessSuperseded<T>(
  batch: Pick<Batch<unknown>, "signal" | "hasNewer">,
  { forge, pull }: { forge: Forge; pull: PullRequest },
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T | null> {
  const stop = new AbortController();
  const signal = AbortSignal.any([batch.signal, stop.signal]);
  let isSuperseded = false;

  async function watch(): Promise<void> {
    for (let wait = POLL_MS; !isSuperseded; ) {
      await sleep(wait, undefined, { signal });
      if (!(await batch.hasNewer().catch(() => false))) continue;
      // The newer job may be only a vote or a comment, so the polling backs off.
      wait = Math.min(wait * 2, MAX_POLL_MS);
      const now = await forge.pull(pull.number).catch(() => pull);
      isSuperseded = now.head !== pull.head || !now.open;
    }
    stop.abort();
  }

  // It rejects only when its sleep is cut short.
  watch().catch(() => {});
  try {
    return await work(signal);
  } catch (error) {
    throwIfAborted(batch.signal);
    if (isSuperseded) return null;
    throw error;
  } finally {
    stop.abort();
  }
}
