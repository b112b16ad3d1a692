import type { ErrorInfo, Preview, Review } from "@vetdiff/core";
import type { ReviewOptions } from "@vetdiff/sdk";

/** One line of a push: a ref moves from one object to another. An id of zeros stands for none. */
export interface RefUpdate {
  old: string;
  new: string;
  ref: string;
}

/** Later releases may add keys and outcomes. */
export interface UpdateResult extends RefUpdate {
  /** `error` is also a review that could not read everything. `not-reviewed` follows an update that failed. */
  outcome: "passed" | "failed" | "error" | "ignored" | "queued" | "previewed" | "overridden" | "not-reviewed";
  /** Why, in words, where no review says it. */
  detail?: string;
  /** The update's review, if it had one. A job that an earlier release finished may have further ones. */
  reviews: Review[];
  preview?: Preview;
  error?: ErrorInfo;
  /** The key of its job. */
  job?: string;
}

/** What was decided about an update. */
export type UpdateDecision = Omit<UpdateResult, keyof RefUpdate | "reviews"> & { reviews?: Review[] };

export interface PushResult {
  /** What the hook should exit with. Git takes the push only for 0. */
  exit_code: number;
  updates: UpdateResult[];
  /** What kept any update from being looked at. */
  error?: ErrorInfo;
  /** For the person who pushed: what happened to the push, and what they can do. */
  advice: string[];
}

export interface GateOptions extends Omit<ReviewOptions, "change" | "files"> {}

export interface PushOptions extends GateOptions {
  /** Reviews every update, even after one has failed. */
  continueOnFail?: boolean;
  /** Gives the messages that would be sent, sends nothing, and lets the push through. */
  preview?: boolean;
  /** Hears of each update as it is decided. */
  onUpdate?(result: UpdateResult): void;
}
