import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Batch, VetdiffError, type WorkOptions } from "@vetdiff/core";
import { decode } from "../record.js";
import type { Jobs } from "./jobs.js";
import type { Claim, Lanes } from "./lanes.js";

const TRIES = 5;
const MAX_DEATHS = 20;
const WIND_DOWN_MS = 2000;

export interface QueueParts {
  lanes: Lanes;
  jobs: Jobs;
  retryMs: number;
  leaseMs: number;
}

export interface Shift<T> extends QueueParts {
  handle(batch: Batch<T>): Promise<void>;
  report: NonNullable<WorkOptions["onError"]>;
}

type Again = { failures: number; delayMs: number };

/** Takes the lane if it is due, handles its requests and gives it back. */
export async function runLane<T>(shift: Shift<T>, lane: string, control: AbortController): Promise<void> {
  const askedAt = performance.now();
  const claim = await shift.lanes.claim(lane);
  if (!claim) return;
  const stopRenewing = keepLease(shift, claim, askedAt, control);
  const again = await attempt(shift, claim, control.signal).finally(stopRenewing);
  const dueAt = await shift.lanes.release(claim, again);
  if (dueAt) await shift.jobs.offer({ lane, dueAt }, again?.delayMs);
}

async function attempt<T>(shift: Shift<T>, claim: Claim, signal: AbortSignal): Promise<Again | undefined> {
  const { lane, failures } = claim;
  if (claim.deaths >= MAX_DEATHS) {
    const message = `${MAX_DEATHS} workers in a row died or hung while they had ${lane}.`;
    const hint = "Check the workers' logs and memory, then send the request again.";
    shift.report(new VetdiffError("JOB_FAILED", message, { hint }), { lane, isFinal: true });
    return undefined;
  }
  const requests = readRequests(shift, claim);
  const hasNewer = () => shift.lanes.hasNewer(claim);
  try {
    if (requests.length > 0 && !signal.aborted) {
      const overdue = once(signal, "abort").then(() => sleep(WIND_DOWN_MS, undefined, { ref: false }));
      await Promise.race([shift.handle({ lane, requests, signal, hasNewer }), overdue]);
    }
  } catch (error) {
    if (!signal.aborted) {
      const isFinal = failures + 1 >= TRIES;
      shift.report(error, { lane, isFinal });
      return isFinal ? undefined : { failures: failures + 1, delayMs: shift.retryMs * 2 ** failures };
    }
  }
  return signal.aborted ? { failures, delayMs: 0 } : undefined;
}

/** Aborts when a renewal is refused, or when none has got through and the lease is about to end. */
function keepLease({ lanes, leaseMs }: QueueParts, claim: Claim, askedAt: number, control: AbortController) {
  let deadline: NodeJS.Timeout | undefined;
  let isOver = false;
  const extend = (from: number) => {
    clearTimeout(deadline);
    deadline = setTimeout(() => control.abort(), Math.max(0, from + leaseMs * 0.9 - performance.now()));
  };
  const heartbeat = setInterval(async () => {
    const sentAt = performance.now();
    const isHeld = await lanes.renew(claim).catch(() => undefined);
    if (isOver || isHeld === undefined) return;
    if (isHeld) extend(sentAt);
    else control.abort();
  }, leaseMs / 5);
  extend(askedAt);
  return () => {
    isOver = true;
    clearInterval(heartbeat);
    clearTimeout(deadline);
  };
}

function readRequests<T>({ report }: Shift<T>, { lane, texts }: Claim): T[] {
  return texts.flatMap((text) => {
    const record = decode<T>(lane, text);
    if (record) return [record.value];
    const message = `A request for ${lane} is damaged, and is left out.`;
    const error = new VetdiffError("STORE_FAILED", message, { hint: "Send the request again." });
    report(error, { lane, isFinal: false });
    return [];
  });
}
