import { invalidArgument, toVetdiffError, type Worker } from "@vetdiff/core";
import { type Context, openContext } from "./context.js";
import type { Running, WorkerOptions } from "./options.js";
import { resolveRepositories } from "./repositories.js";
import { handleLane } from "./worker/handle-lane.js";

// Within the 30 seconds that Kubernetes allows.
const GRACE_MS = 25_000;

/** Reviews what a service has stored, through the same Redis or the same data folder. */
export async function startWorker(options: WorkerOptions): Promise<Running> {
  if (options.workers === 0)
    throw invalidArgument(
      "A worker must review at least one pull request at a time.",
      "Pass --workers 1 or more.",
    );
  const context = await openContext(options, resolveRepositories(options.repositories));
  const worker = work(context);
  context.log("info", "working", { workers: context.workers });
  return stoppable(context, (graceMs) => worker.stop(graceMs));
}

export function work(context: Context): Worker {
  return context.queue.work((batch) => handleLane(context, batch), {
    concurrency: context.workers,
    onError: (error, { lane, isFinal }) =>
      context.log(isFinal ? "error" : "warn", isFinal ? "given_up" : "retrying", {
        lane,
        error: toVetdiffError(error).toJSON(),
      }),
  });
}

export function stoppable(context: Context, end: (graceMs: number) => Promise<unknown>): Running {
  let stopped: Promise<void> | undefined;
  async function stop(graceMs: number): Promise<void> {
    context.log("info", "stopping");
    await end(graceMs).finally(context.close);
    context.log("info", "stopped");
  }
  return { stop: (graceMs = GRACE_MS) => (stopped ??= stop(graceMs)) };
}
