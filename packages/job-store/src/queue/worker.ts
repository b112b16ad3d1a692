import type { Worker } from "@vetdiff/core";
import { storeError } from "../store-error.js";
import { claim, dueLanes } from "./lanes.js";
import { runLane, type Shift } from "./run-lane.js";

const POLL_MS = 100;
const AFTER_FAILURE_MS = 5000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Polls, since no file changes when a holder is killed or a retry falls due. */
export function startWorker<T>(shift: Shift<T>, concurrency: number): Worker {
  const { folder } = shift;
  const running = new Map<AbortController, Promise<void>>();
  const fail = (cause: unknown) => shift.report(storeError("write", folder.root, cause), { isFinal: false });
  let isStopping = false;
  let wake = () => {};

  async function fill(): Promise<void> {
    if (running.size >= concurrency) return;
    for (const dir of dueLanes(folder)) {
      if (isStopping || running.size >= concurrency) return;
      const claimed = await claim(folder, dir);
      if (!claimed) continue;
      const control = new AbortController();
      if (isStopping) control.abort();
      const run = runLane(shift, claimed, control).catch(fail);
      running.set(control, run);
      void run.then(() => {
        running.delete(control);
        wake();
      });
    }
  }

  async function loop(): Promise<void> {
    for (let pause = 0; !isStopping; ) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, pause);
        wake = () => resolve(clearTimeout(timer));
      });
      try {
        await fill();
        pause = POLL_MS;
      } catch (cause) {
        fail(cause);
        pause = AFTER_FAILURE_MS;
      }
    }
  }

  const looping = loop();
  return {
    async stop(graceMs) {
      isStopping = true;
      wake();
      const abortAll = () => {
        for (const control of running.keys()) control.abort();
      };
      const timer = setTimeout(abortAll, Math.min(graceMs, LONGEST_TIMER_MS));
      await looping;
      await Promise.all(running.values());
      clearTimeout(timer);
    },
  };
}
