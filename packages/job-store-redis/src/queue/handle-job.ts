import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Batch, VetdiffError, type WorkOptions } from "@vetdiff/core";
import type { Link } from "../link.js";
import { decode } from "../record.js";
import type { LaneJob, Lanes } from "./lanes.js";

export const MAX_STALLS = 20;
/** How long an aborted handler is waited for. */
const WIND_DOWN_MS = 2000;

export type JobResult = { status: "done" | "aborted" } | { status: "retry"; failedSize: number };

interface Context<T> {
  link: Link;
  lanes: Lanes;
  handle(batch: Batch<T>): Promise<void>;
  report: Required<WorkOptions>["onError"];
}

/** Gives the handler all that waits in the job's lane, and removes it unless it is to be handled again. */
export async function handleJob<T>(
  context: Context<T>,
  job: LaneJob,
  signal: AbortSignal,
): Promise<JobResult> {
  const { link, lanes, handle, report } = context;
  const { lane, failedSize } = job.data;
  const texts = await lanes.read(lane);
  if (signal.aborted) return { status: "aborted" };
  if (failedSize !== undefined && failedSize !== texts.length) {
    // A request came since the last failure. It gets all five attempts, in a new job.
    await lanes.schedule(lane);
    return { status: "done" };
  }

  const requests = texts.flatMap((text) => {
    const record = decode<T>(lane, text);
    if (record) return [record.value];
    const message = `A request for ${lane} is damaged, and is left out.`;
    const error = new VetdiffError("STORE_FAILED", message, { hint: "Send the request again." });
    report(error, { lane, isFinal: false });
    return [];
  });
  const hasNewer = async () =>
    (await lanes.size(lane).catch((cause) => Promise.reject(link.explain(cause)))) > texts.length;

  if (job.stalledCounter >= MAX_STALLS) {
    const message = `${MAX_STALLS} workers died or hung while they had ${lane}.`;
    const hint = "Check the workers' logs and memory, then send the request again.";
    report(new VetdiffError("JOB_FAILED", message, { hint }), { lane, isFinal: true });
  } else if (requests.length > 0) {
    const timeout = once(signal, "abort").then(() => sleep(WIND_DOWN_MS, undefined, { ref: false }));
    try {
      await Promise.race([handle({ lane, requests, signal, hasNewer }), timeout]);
    } catch (error) {
      if (signal.aborted) return { status: "aborted" };
      const isFinal = job.attemptsMade + 1 >= (job.opts.attempts ?? 1);
      report(error, { lane, isFinal });
      if (!isFinal) return { status: "retry", failedSize: texts.length };
    }
    if (signal.aborted) return { status: "aborted" };
  }
  await lanes.remove(job, texts.length);
  return { status: "done" };
}
