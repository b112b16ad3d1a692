import { crc32 } from "node:zlib";

const SAMPLE_SIZE = 16;
const WORD = /[\w\x80-\xff]+/g;

/** Checksums of the words in some bytes, and of each two in a row. Any encoding will do, and so will a binary file. */
export function phrasesOf(bytes: Uint8Array): number[] {
  const words = wordsOf(bytes);
  return checksumsOf([...words, ...pairsOf(words)]);
}

/**
 * A few of the phrases, evenly spread: enough to recognise the file after an edit. They are pairs where it has any,
 * since unrelated files share single words such as `export` and `from`.
 */
export function sampleOf(bytes: Uint8Array): number[] {
  const words = wordsOf(bytes);
  const phrases = words.length > 1 ? pairsOf(words) : words;
  const step = Math.ceil(phrases.length / SAMPLE_SIZE);
  return checksumsOf(phrases.filter((_, at) => at % step === 0));
}

function wordsOf(bytes: Uint8Array): string[] {
  return Buffer.from(bytes).toString("latin1").match(WORD) ?? [];
}

function pairsOf(words: readonly string[]): string[] {
  return words.slice(1).map((word, at) => `${words[at]} ${word}`);
}

function checksumsOf(phrases: readonly string[]): number[] {
  return [...new Set(phrases)].map((phrase) => crc32(phrase));
}
