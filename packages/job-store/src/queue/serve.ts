import { join } from "node:path";
import { type HeldLane, VetdiffError, type WorkOptions } from "@vetdiff/core";
import { storeError } from "@vetdiff/system";
import { type QueueFolder, readRecord } from "./folder.js";
import { type Claim, claim, dueLanes, release, renew, requestsIn } from "./lanes.js";

const POLL_MS = 100;
const AFTER_FAILURE_MS = 5000;
const HEARTBEAT_MS = 2000;
// A look reads every lane, so among thousands it is used for this many times as long as it took.
const LOOK_LASTS = 10;

type Report = Required<WorkOptions>["onError"];

/** Polls, since no file changes when a holder is killed or a retry falls due. */
export function serve<T>(
  folder: QueueFolder,
  run: (held: HeldLane<T>) => Promise<void>,
  { concurrency, onError }: Required<WorkOptions>,
): () => Promise<void> {
  const running = new Set<Promise<void>>();
  let due: string[] = [];
  let lookAgainAt = 0;
  let isStopping = false;
  let wake = () => {};

  async function fill(): Promise<void> {
    if (running.size >= concurrency) return;
    const now = performance.now();
    if (now >= lookAgainAt) {
      due = await dueLanes(folder);
      lookAgainAt = now + (performance.now() - now) * LOOK_LASTS;
    }
    while (!isStopping && running.size < concurrency) {
      const dir = due.shift();
      if (dir === undefined) return;
      const claimed = await claim(folder, dir);
      if (!claimed) continue;
      const work = run(hold(folder, claimed, onError)).then(() => {
        running.delete(work);
        wake();
      });
      running.add(work);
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
        onError(storeError("write", folder.root, cause), { isFinal: false });
        pause = AFTER_FAILURE_MS;
      }
    }
  }

  const looping = loop();
  return async () => {
    isStopping = true;
    wake();
    await looping;
    await Promise.all(running);
  };
}

function hold<T>(folder: QueueFolder, claimed: Claim, report: Report): HeldLane<T> {
  const { dir, files, failures, deaths } = claimed;
  const { lane, requests } = readRequests<T>(claimed, report);
  return {
    lane: lane ?? dir,
    requests,
    failures,
    deaths,
    hasNewer: async () => requestsIn(dir).some((name) => !files.includes(name)),
    keep(onLost) {
      const heartbeat = setInterval(() => {
        try {
          if (!renew(claimed)) onLost();
        } catch (error) {
          report(error, { lane, isFinal: false });
          onLost();
        }
      }, HEARTBEAT_MS);
      return () => clearInterval(heartbeat);
    },
    release: (again) => release(folder, claimed, again),
  };
}

function readRequests<T>({ dir, files }: Claim, report: Report): { lane?: string; requests: T[] } {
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
