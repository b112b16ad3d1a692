import type { SecretSpan } from "@vetdiff/core";

export interface Secret extends SecretSpan {
  /** False for what only looks like a secret. It is redacted all the same, but blocks nothing. */
  certain: boolean;
}

/** A token starts a word, or follows an escape such as `\n` or `%3D`. */
export const WORD_START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|%[0-9A-F]{2}))`;
