import type { ReviewCache } from "@vetdiff/core";
import type { PullRequest } from "@vetdiff/forges";
import { hashOf, isRecord } from "@vetdiff/utils";
import { addressOf, type Repository } from "../repositories.js";

/** A pull request's state when it was last reviewed. */
export interface Seen {
  head: string;
  target: string;
  /** When it was looked up, in milliseconds. */
  at: number;
  isComplete: boolean;
}

/** It lives in the cache. Forgetting it costs some requests to the host and no tokens, since the checkpoint is on the host. */
export function lastSeen(cache: ReviewCache, { place }: Repository, number: number) {
  const key = hashOf("last seen 1", addressOf(place), number);
  return {
    async get(): Promise<Seen | null> {
      const value = await cache.get(key);
      return isRecord(value) && typeof value.head === "string" ? (value as unknown as Seen) : null;
    },
    set: ({ head, target }: PullRequest, rest: Pick<Seen, "at" | "isComplete">) =>
      cache.set(key, { head, target: target.branch, ...rest }),
    forget: () => cache.set(key, {}),
  };
}

export function isAt(seen: Seen, { head, target }: PullRequest): boolean {
  return seen.head === head && seen.target === target.branch;
}
