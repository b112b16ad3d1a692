import { VetdiffError } from "./errors.js";
import type { Batch, Worker, WorkOptions, WorkQueue } from "./ports/queue.js";

const TRIES = 5;
const MAX_DEATHS = 20;
const WIND_DOWN_MS = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Where a queue's lanes are kept. */
export interface LaneStore<T> extends Omit<WorkQueue<T>, "work"> {
  /**
   * Starts claiming the lanes that are due, `concurrency` at a time, and passes each to `run`. The function that it
   * returns ends that, and resolves once every `run` has settled.
   */
  serve(run: (held: HeldLane<T>) => Promise<void>, options: Required<WorkOptions>): () => Promise<void>;
}

/** A lane that one worker has claimed. */
export interface HeldLane<T> extends Omit<Batch<T>, "signal"> {
  /** How often the handler has failed with just these requests. */
  failures: number;
  /** How many holders in a row never gave the lane back. */
  deaths: number;
  /** Renews the claim until the function that it returns is called. */
  keep(onLost: () => void): () => void;
  /** Gives the lane back. Its requests are removed, unless they are to be tried `again`. */
  release(again?: { failures: number; delayMs: number }): Promise<void>;
}

interface Shift<T> extends Required<WorkOptions> {
  handle(batch: Batch<T>): Promise<void>;
  retryMs: number;
}

/** A queue over a store of lanes. A failed lane is tried five times: again after `retryMs`, which doubles each time. */
export function queueOver<T>(store: LaneStore<T>, { retryMs }: { retryMs: number }): WorkQueue<T> {
  const workers: Worker[] = [];
  return {
    add: (lane, request, options) => store.add(lane, request, options),
    counts: () => store.counts(),
    work(handle, options) {
      const { concurrency } = options;
      if (!Number.isInteger(concurrency) || concurrency < 1)
        throw new VetdiffError("INVALID_ARGUMENT", `concurrency cannot be ${concurrency}.`, {
          hint: "Give a whole number from 1 up.",
        });
      const onError: Shift<T>["onError"] = (error, about) => {
        try {
          options.onError?.(error, about);
        } catch {
          // A listener's fault must not leave a lane held.
        }
      };
      const worker = startWorker(store, { handle, retryMs, concurrency, onError });
      workers.push(worker);
      return worker;
    },
    async tally(name, amount) {
      if (Number.isFinite(amount)) return store.tally(name, amount);
      throw new VetdiffError("INVALID_ARGUMENT", `${amount} cannot be added to ${name}.`, {
        hint: "Give a finite number.",
      });
    },
    async close() {
      await Promise.all(workers.splice(0).map((worker) => worker.stop(0)));
      await store.close();
    },
  };
}

function startWorker<T>(store: LaneStore<T>, shift: Shift<T>): Worker {
  const running = new Set<AbortController>();
  let ending: Promise<void> | undefined;
  const end = store.serve(async (held) => {
    const control = new AbortController();
    if (ending) control.abort();
    running.add(control);
    const stopKeeping = held.keep(() => control.abort());
    const again = await attempt(shift, held, control.signal);
    stopKeeping();
    running.delete(control);
    await held.release(again).catch((error) => shift.onError(error, { lane: held.lane, isFinal: false }));
  }, shift);
  return {
    stop(graceMs) {
      const abortAll = () => {
        for (const control of running) control.abort();
      };
      const timer = setTimeout(abortAll, Math.min(graceMs, LONGEST_TIMER_MS));
      ending ??= end();
      return ending.finally(() => clearTimeout(timer));
    },
  };
}

/** Returns when the lane's requests are to be tried again, if they are. */
async function attempt<T>(
  { handle, onError, retryMs }: Shift<T>,
  { lane, requests, hasNewer, failures, deaths }: HeldLane<T>,
  signal: AbortSignal,
): Promise<Parameters<HeldLane<T>["release"]>[0]> {
  if (deaths >= MAX_DEATHS) {
    const message = `${MAX_DEATHS} workers in a row died or hung while they had ${lane}.`;
    const hint = "Check the workers' logs and memory, then send the request again.";
    onError(new VetdiffError("JOB_FAILED", message, { hint }), { lane, isFinal: true });
    return undefined;
  }
  try {
    if (requests.length > 0 && !signal.aborted) {
      // A handler that ignores its signal is not waited for.
      const overdue = new Promise((resolve) => {
        signal.addEventListener("abort", () => setTimeout(resolve, WIND_DOWN_MS).unref());
      });
      await Promise.race([handle({ lane, requests, signal, hasNewer }), overdue]);
    }
  } catch (error) {
    if (!signal.aborted) {
      const isFinal = failures + 1 >= TRIES;
      onError(error, { lane, isFinal });
      return isFinal ? undefined : { failures: failures + 1, delayMs: retryMs * 2 ** failures };
    }
  }
  return signal.aborted ? { failures, delayMs: 0 } : undefined;
}
