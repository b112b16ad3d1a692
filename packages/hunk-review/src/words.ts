import { crc32 } from "node:zlib";

const SAMPLE_SIZE = 16;
const WORD = /[\w\x80-\xff]{3,}/g;

/** A checksum of each different word in some bytes, in order. Any encoding will do, and so will a binary file. */
export function wordsOf(bytes: Uint8Array): number[] {
  const words = new Set(Buffer.from(bytes).toString("latin1").match(WORD));
  return [...words].map((word) => crc32(word));
}

/** A few of the words, evenly spread: enough to recognise the file after an edit. */
export function sampleOf(bytes: Uint8Array): number[] {
  const words = wordsOf(bytes);
  const step = Math.ceil(words.length / SAMPLE_SIZE);
  return words.filter((_, at) => at % step === 0);
}
