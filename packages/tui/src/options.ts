import type { ReadStream, WriteStream } from "node:tty";
import type { ErrorInfo, Review, ReviewOptions } from "@vetdiff/sdk";

/** A review of the turn opens on its pending hunks. `signal` closes the interface. */
export interface UiOptions extends Omit<ReviewOptions, "withDiff" | "store"> {
  stdin: ReadStream;
  stdout: WriteStream;
  /** With false, only bold, faint and reversed text is used. */
  color?: boolean;
  /** A saved review to open in place of making one: its id, or the start of it. */
  resume?: string;
}

export interface UiResult {
  /** The last review that was shown, or null if it did not end. */
  review: Review | null;
  /** Why there could be no review. */
  error: ErrorInfo | null;
  /** Ctrl-C or `signal` closed the interface. */
  interrupted: boolean;
}
