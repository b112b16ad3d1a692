import type { Worker } from "@vetdiff/core";
import { runLane, type Shift } from "./run-lane.js";

const SWEEP_MS = 1000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function startWorker<T>(shift: Shift<T>, concurrency: number): Worker {
  const { lanes, jobs, report } = shift;
  const running = new Map<AbortController, Promise<void>>();
  let isStopping = false;
  let isFailing = false;
  let closing: Promise<void> | undefined;

  async function take(lane: string): Promise<void> {
    if (isStopping) return;
    const control = new AbortController();
    const run = runLane(shift, lane, control).catch((error) => report(error, { lane, isFinal: false }));
    running.set(control, run);
    await run;
    running.delete(control);
  }

  /** Finds the lanes whose adder or holder was killed. Offering one that still has its job changes nothing. */
  async function sweep(): Promise<void> {
    try {
      await Promise.all((await lanes.overdue()).map((due) => jobs.offer(due)));
      isFailing = false;
    } catch (error) {
      if (!isFailing && !isStopping) report(error, { isFinal: false });
      isFailing = true;
    }
  }

  const consumer = jobs.consume(take, concurrency, (error) => {
    if (!isStopping) report(error, { isFinal: false });
  });
  const sweeper = setInterval(sweep, Math.min(SWEEP_MS, shift.leaseMs / 4));
  void sweep();
  return {
    async stop(graceMs) {
      isStopping = true;
      clearInterval(sweeper);
      const abortAll = () => {
        for (const control of running.keys()) control.abort();
      };
      const timer = setTimeout(abortAll, Math.min(graceMs, LONGEST_TIMER_MS));
      closing ??= Promise.all([consumer.pause(), ...running.values()]).then(consumer.close);
      await closing.finally(() => clearTimeout(timer));
    },
  };
}
