import type { FileDiff } from "@vetdiff/core";
import { formatBytes } from "@vetdiff/utils";

const MAX_FILE_BYTES = 256 * 1024;
const MAX_TOTAL_BYTES = 1024 ** 2;

/** How much text from LFS one change may send to a model. Most of it is data, which would crowd out the code. */
export class LfsAllowance {
  #left = MAX_TOTAL_BYTES;

  /** A file that does not fit is marked, so that it is excluded and only searched for secrets. */
  admit(file: FileDiff, size: number): boolean {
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
