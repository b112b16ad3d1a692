import { type HeldLane, VetdiffError, type WorkOptions } from "@vetdiff/core";
import { decode } from "../record.js";
import type { Jobs } from "./jobs.js";
import type { Claim, Lanes } from "./lanes.js";

const SWEEP_MS = 1000;

export interface QueueParts {
  lanes: Lanes;
  jobs: Jobs;
  leaseMs: number;
}

type Report = Required<WorkOptions>["onError"];

export function serve<T>(
  parts: QueueParts,
  run: (held: HeldLane<T>) => Promise<void>,
  { concurrency, onError }: Required<WorkOptions>,
): () => Promise<void> {
  const { lanes, jobs, leaseMs } = parts;
  const running = new Set<Promise<void>>();
  let isStopping = false;
  let isFailing = false;

  async function take(lane: string): Promise<void> {
    if (isStopping) return;
    const askedAt = performance.now();
    const work = lanes
      .claim(lane)
      .then((claim) => (claim ? run(hold(parts, claim, askedAt, onError)) : undefined))
      .catch((error) => onError(error, { lane, isFinal: false }));
    running.add(work);
    await work;
    running.delete(work);
  }

  /** Finds the lanes whose adder or holder was killed. Offering one that still has its job changes nothing. */
  async function sweep(): Promise<void> {
    try {
      await Promise.all((await lanes.overdue()).map((due) => jobs.offer(due)));
      isFailing = false;
    } catch (error) {
      if (!isFailing && !isStopping) onError(error, { isFinal: false });
      isFailing = true;
    }
  }

  const consumer = jobs.consume(take, concurrency, (error) => {
    if (!isStopping) onError(error, { isFinal: false });
  });
  const sweeper = setInterval(sweep, Math.min(SWEEP_MS, leaseMs / 4));
  void sweep();
  return async () => {
    isStopping = true;
    clearInterval(sweeper);
    await Promise.all([consumer.pause(), ...running]);
    await consumer.close();
  };
}

function hold<T>(parts: QueueParts, claim: Claim, askedAt: number, report: Report): HeldLane<T> {
  const { lanes, jobs } = parts;
  const { lane, failures, deaths } = claim;
  return {
    lane,
    requests: readRequests(claim, report),
    failures,
    deaths,
    hasNewer: () => lanes.hasNewer(claim),
    keep: (onLost) => keepLease(parts, claim, askedAt, onLost),
    async release(again) {
      const dueAt = await lanes.release(claim, again);
      if (dueAt) await jobs.offer({ lane, dueAt }, again?.delayMs);
    },
  };
}

/** The lane is lost when a renewal is refused, or when none has got through and the lease is about to end. */
function keepLease({ lanes, leaseMs }: QueueParts, claim: Claim, askedAt: number, onLost: () => void) {
  let deadline: NodeJS.Timeout | undefined;
  let isOver = false;
  const extend = (from: number) => {
    clearTimeout(deadline);
    deadline = setTimeout(onLost, Math.max(0, from + leaseMs * 0.9 - performance.now()));
  };
  const heartbeat = setInterval(async () => {
    const sentAt = performance.now();
    const isHeld = await lanes.renew(claim).catch(() => undefined);
    if (isOver || isHeld === undefined) return;
    if (isHeld) extend(sentAt);
    else onLost();
  }, leaseMs / 5);
  extend(askedAt);
  return () => {
    isOver = true;
    clearInterval(heartbeat);
    clearTimeout(deadline);
  };
}

function readRequests<T>({ lane, texts }: Claim, report: Report): T[] {
  return texts.flatMap((text) => {
    const record = decode<T>(lane, text);
    if (record) return [record.value];
    const message = `A request for ${lane} is damaged, and is left out.`;
    const error = new VetdiffError("STORE_FAILED", message, { hint: "Send the request again." });
    report(error, { lane, isFinal: false });
    return [];
  });
}
