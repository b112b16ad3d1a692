import type { WorkQueue } from "@vetdiff/core";
import type { Repository } from "./repositories.js";

/** A reason to look at a pull request. All that is true of it is asked of the host when its turn comes. */
export interface Job {
  format: 1;
  /** The repository's id. */
  repo: string;
  number: number;
  /**
   * `push`: it has a new head. `ready`: it was opened, reopened, marked ready or retargeted. `update`: the host does
   * not say. `recheck`: an issue may have been let go. `full`: everything is to be read again.
   */
  reason: "push" | "ready" | "update" | "recheck" | "full";
  /** Who asked, when that takes a maintainer. */
  by?: string;
  /** When it arrived, in milliseconds. */
  at: number;
}

export type Wish = Pick<Job, "number" | "reason" | "by">;

/** False when this delivery was stored before. */
export function enqueue(
  queue: WorkQueue<Job>,
  { id }: Repository,
  wish: Wish,
  delivery?: string,
): Promise<boolean> {
  const job: Job = { format: 1, repo: id, ...wish, at: Date.now() };
  return queue.add(`${id}#${wish.number}`, job, { delivery: delivery && `${id}#${delivery}` });
}

export function isPullNumber(value: unknown): value is number {
  return typeof value === "number" && Number.isInteger(value) && value > 0 && value < 2 ** 31;
}
