import { randomUUID } from "node:crypto";
import { VetdiffError } from "@vetdiff/core";
import { hashOf } from "@vetdiff/utils";
import type { Link } from "../link.js";
import { encode } from "../record.js";
import * as lua from "./scripts.js";

/** A lane, and the server's time from which it may be taken. */
export interface DueLane {
  lane: string;
  dueAt: number;
}

export interface Claim {
  lane: string;
  token: string;
  texts: string[];
  /** How often the handler has failed with just these requests. */
  failures: number;
  /** How many holders in a row never gave the lane back. */
  deaths: number;
}

export type Lanes = ReturnType<typeof openLanes>;

/** What waits and who has it. Each step is one atomic script, and one round trip. */
export function openLanes(link: Link, base: string, leaseMs: number) {
  const shared = [`${base}:due`, `${base}:held`, `${base}:deliveries`];
  const onLane = <R>(script: string, lane: string, ...args: (string | number)[]) =>
    link.run<R>(script, [...shared, `${base}:requests:${lane}`, `${base}:state:${lane}`], lane, ...args);
  return {
    async add(lane: string, request: unknown, delivery?: string) {
      const args = [encode(lane, request), delivery ? hashOf(delivery) : ""];
      const [outcome, dueAt] = await onLane<[string, number?]>(lua.ADD, lane, ...args);
      if (outcome !== "full") return { isNew: outcome === "added", dueAt };
      throw new VetdiffError("BUSY", `The queue has no room for ${lane}.`, {
        hint: "Check that a worker is running, then send the request again.",
      });
    },
    async claim(lane: string): Promise<Claim | null> {
      const token = randomUUID();
      const found = await onLane<[number, number, string[]] | null>(lua.CLAIM, lane, token, leaseMs);
      return found && { lane, token, failures: found[0], deaths: found[1], texts: found[2] };
    },
    renew: async ({ lane, token }: Claim) => (await onLane(lua.RENEW, lane, token, leaseMs)) === 1,
    /** Removes the claim's requests, unless they are to be tried `again`. Gives the lane's next time, if any. */
    release({ lane, token, texts }: Claim, again?: { failures: number; delayMs: number }) {
      const args = again ? [0, again.failures, again.delayMs] : [texts.length, 0, 0];
      return onLane<number | null>(lua.RELEASE, lane, token, ...args);
    },
    hasNewer: async ({ lane, texts }: Claim) => (await onLane<number>(lua.SIZE, lane)) > texts.length,
    async overdue(): Promise<DueLane[]> {
      const flat = await link.run<string[]>(lua.OVERDUE, shared);
      return flat.flatMap((lane, index) => (index % 2 ? [] : [{ lane, dueAt: Number(flat[index + 1]) }]));
    },
    async counts() {
      const [all, active] = await link.run<[number, number]>(lua.COUNTS, shared);
      return { waiting: all - active, active };
    },
    tally: async (name: string, amount: number) =>
      Number(await link.run(lua.TALLY, [`${base}:tally:${name}`], amount)),
  };
}
