import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Batch, VetdiffError, type WorkOptions } from "@vetdiff/core";
import { type QueueFolder, readRecord } from "./folder.js";
import { type Claim, release, renew, requestsIn } from "./lanes.js";

const TRIES = 5;
const MAX_DEATHS = 20;
const HEARTBEAT_MS = 2000;
const WIND_DOWN_MS = 2000;

export interface Shift<T> {
  folder: QueueFolder;
  retryMs: number;
  handle(batch: Batch<T>): Promise<void>;
  report: NonNullable<WorkOptions["onError"]>;
}

/** Handles a claimed lane's requests and gives the lane back. */
export async function runLane<T>(shift: Shift<T>, claim: Claim, control: AbortController): Promise<void> {
  const { folder, report } = shift;
  const { signal } = control;
  const { lane, requests } = readBatch(shift, claim);
  if (lane === undefined) return release(folder, claim);
  if (claim.deaths >= MAX_DEATHS) {
    const message = `${MAX_DEATHS} workers in a row died or hung while they had ${lane}.`;
    const hint = "Check the workers' logs and memory, then send the request again.";
    report(new VetdiffError("JOB_FAILED", message, { hint }), { lane, isFinal: true });
    return release(folder, claim);
  }
  const hasNewer = async () => requestsIn(claim.dir).some((name) => !claim.files.includes(name));
  const heartbeat = setInterval(() => {
    try {
      if (!renew(claim)) control.abort();
    } catch (error) {
      report(error, { lane, isFinal: false });
      control.abort();
    }
  }, HEARTBEAT_MS);
  let failure: { error: unknown } | undefined;
  try {
    if (!signal.aborted) {
      const overdue = once(signal, "abort").then(() => sleep(WIND_DOWN_MS, undefined, { ref: false }));
      await Promise.race([shift.handle({ lane, requests, signal, hasNewer }), overdue]);
    }
  } catch (error) {
    failure = { error };
  } finally {
    clearInterval(heartbeat);
  }
  if (signal.aborted) return release(folder, claim, { failures: claim.failures, delayMs: 0 });
  if (!failure) return release(folder, claim);
  const failures = claim.failures + 1;
  const isFinal = failures >= TRIES;
  report(failure.error, { lane, isFinal });
  const delayMs = shift.retryMs * 2 ** claim.failures;
  return release(folder, claim, isFinal ? undefined : { failures, delayMs });
}

function readBatch<T>({ report }: Shift<T>, { dir, files }: Claim): { lane?: string; requests: T[] } {
  let lane: string | undefined;
  const requests: T[] = [];
  for (const name of files) {
    const record = readRecord<{ lane: string; request: T }>(join(dir, name));
    if (typeof record?.lane === "string") {
      lane = record.lane;
      requests.push(record.request as T);
    } else {
      const message = `${join(dir, name)} is damaged, and is left out.`;
      const error = new VetdiffError("STORE_FAILED", message, { hint: "Send the request again." });
      report(error, { lane, isFinal: false });
    }
  }
  return { lane, requests };
}
