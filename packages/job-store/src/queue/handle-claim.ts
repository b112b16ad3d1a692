import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Batch, VetdiffError, type WorkOptions } from "@vetdiff/core";
import { type QueueFolder, readRecord } from "./folder.js";
import { type Claim, type Retry, release, renew, requestsIn } from "./lanes.js";

const ATTEMPTS = 5;
const MAX_DEATHS = 20;
const RENEW_EVERY_MS = 2000;
/** How long an aborted handler is waited for. */
const WIND_DOWN_MS = 2000;

interface Context<T> {
  folder: QueueFolder;
  handle(batch: Batch<T>): Promise<void>;
  report: Required<WorkOptions>["onError"];
  retryMs: number;
}

/** Gives the handler the claim's requests, renews the lease meanwhile, and then releases the lane. */
export async function handleClaim<T>(
  context: Context<T>,
  claim: Claim,
  control: AbortController,
): Promise<void> {
  const { folder, report } = context;
  const { dir, files } = claim;
  let lane = dir;
  const requests = files.flatMap((name) => {
    const record = readRecord<{ lane: string; request: T }>(join(dir, name));
    if (typeof record?.lane === "string") {
      lane = record.lane;
      return [record.request as T];
    }
    const message = `${join(dir, name)} is damaged, and is left out.`;
    const error = new VetdiffError("STORE_FAILED", message, { hint: "Send the request again." });
    report(error, { lane: lane === dir ? undefined : lane, isFinal: false });
    return [];
  });
  const renewal = setInterval(() => {
    try {
      if (!renew(claim)) control.abort();
    } catch (error) {
      report(error, { lane, isFinal: false });
      control.abort();
    }
  }, RENEW_EVERY_MS);
  const hasNewer = async () => requestsIn(dir).some((name) => !files.includes(name));
  const retry = await attempt(context, claim, { lane, requests, signal: control.signal, hasNewer });
  clearInterval(renewal);
  await release(folder, claim, retry).catch((error) => report(error, { lane, isFinal: false }));
}

/** Returns when to try the batch again, or nothing if it was handled or given up. */
async function attempt<T>(
  { handle, report, retryMs }: Context<T>,
  { failures, deaths }: Claim,
  batch: Batch<T>,
): Promise<Retry | undefined> {
  const { lane, requests, signal } = batch;
  if (deaths >= MAX_DEATHS) {
    const message = `${MAX_DEATHS} workers in a row died or hung while they had ${lane}.`;
    const hint = "Check the workers' logs and memory, then send the request again.";
    report(new VetdiffError("JOB_FAILED", message, { hint }), { lane, isFinal: true });
    return undefined;
  }
  try {
    const timeout = once(signal, "abort").then(() => sleep(WIND_DOWN_MS, undefined, { ref: false }));
    if (requests.length > 0 && !signal.aborted) await Promise.race([handle(batch), timeout]);
  } catch (error) {
    if (!signal.aborted) {
      const isFinal = failures + 1 >= ATTEMPTS;
      report(error, { lane, isFinal });
      return isFinal ? undefined : { failures: failures + 1, delayMs: retryMs * 2 ** failures };
    }
  }
  return signal.aborted ? { failures, delayMs: 0 } : undefined;
}
