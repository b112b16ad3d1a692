import type { FileDiff } from "@vetdiff/core";
import { formatBytes } from "@vetdiff/utils";
import { isBinary, SAMPLE_BYTES, sniff } from "../content-kind.js";

const MAX_FILE_BYTES = 256 * 1024;
const MAX_TOTAL_BYTES = 1024 ** 2;

/** How much text from LFS one change may send to a model. Most of it is data, which would crowd out the code. */
export class LfsAllowance {
  #left = MAX_TOTAL_BYTES;

  /** Whether to diff a file. If not, it is marked as binary, or as too large and so only searched for secrets. */
  admit(file: FileDiff, content: Buffer): boolean {
    const size = content.length;
    file.binary = isBinary(file, null, sniff(content.subarray(0, SAMPLE_BYTES), size, file.path));
    if (file.binary) return false;
    if (size <= Math.min(MAX_FILE_BYTES, this.#left)) {
      this.#left -= size;
      return true;
    }
    const reason =
      size > MAX_FILE_BYTES
        ? `stored in Git LFS, and too large to review (${formatBytes(size)})`
        : `stored in Git LFS, of which a review reads ${formatBytes(MAX_TOTAL_BYTES)} at most`;
    Object.assign(file, { leftOut: reason, unreadable: reason, oversized: true });
    return false;
  }
}
