import { VetdiffError } from "@vetdiff/core";
import { formatBytes, plural } from "@vetdiff/utils";

// Each line is an object, so many short ones take far more memory than their bytes.
const BYTES_PER_LINE = 64;
const MIN_LINES = 1024 ** 2;

/** Counts diff text against `maxBytes`, before that text is parsed. */
export class Budget {
  private readonly maxLines: number;
  private bytes = 0;
  private lines = 0;

  constructor(private readonly maxBytes = Number.POSITIVE_INFINITY) {
    this.maxLines = Math.max(MIN_LINES, Math.floor(maxBytes / BYTES_PER_LINE));
  }

  get left(): number {
    return this.maxBytes - this.bytes;
  }

  /** Throws `DIFF_TOO_LARGE` unless this many more bytes would fit. */
  require(bytes: number): void {
    if (bytes > this.left) throw tooLarge(formatBytes(this.maxBytes));
  }

  /** Counts all of the texts, or throws `DIFF_TOO_LARGE` and counts none. */
  spend(...texts: Uint8Array[]): void {
    const bytes = texts.reduce((sum, text) => sum + text.length, 0);
    this.require(bytes);
    let { lines } = this;
    for (const text of texts) {
      for (let at = text.indexOf(10); at >= 0; at = text.indexOf(10, at + 1))
        if (++lines > this.maxLines) throw tooLarge(plural(this.maxLines, "line"));
    }
    this.bytes += bytes;
    this.lines = lines;
  }
}

function tooLarge(limit: string): VetdiffError {
  return new VetdiffError("DIFF_TOO_LARGE", `The diff is larger than ${limit}.`, {
    hint: "Review a part of it with --files, or raise --max-diff-bytes.",
  });
}
