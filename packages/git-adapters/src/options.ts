import { formatBytes, VetdiffError } from "@vetdiff/core";

export interface ChangeOptions {
  /** Files for which this returns false are dropped before their content is diffed. */
  select?(file: { path: string; oldPath: string }): boolean;
  /** The most diff text to hold in memory. Beyond it, `DIFF_TOO_LARGE` is thrown. */
  maxBytes?: number;
}

/** Counts diff text against `maxBytes`, before that text is loaded. */
export class Budget {
  private spent = 0;

  constructor(private readonly maxBytes = Number.POSITIVE_INFINITY) {}

  get left(): number {
    return this.maxBytes - this.spent;
  }

  spend(bytes: number): void {
    this.spent += bytes;
    if (this.left >= 0) return;
    throw new VetdiffError("DIFF_TOO_LARGE", `The diff is larger than ${formatBytes(this.maxBytes)}.`, {
      hint: "Review a part of it with --files, or raise --max-diff-bytes.",
    });
  }
}
