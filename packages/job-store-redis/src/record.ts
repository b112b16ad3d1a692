import { hashOf } from "@vetdiff/utils";

/** In every value, and in every key's name, which covers the counters and indexes. */
export const FORMAT = 1;

export function encode(key: string, value: unknown): string {
  return JSON.stringify({ format: FORMAT, checksum: checksumOf(key, value), value });
}

/** Null when it is damaged, or was stored under another key. */
export function decode<T>(key: string, text: string): { value: T } | null {
  try {
    const { format, checksum, value } = JSON.parse(text);
    return format === FORMAT && checksum === checksumOf(key, value) ? { value } : null;
  } catch {
    return null;
  }
}

function checksumOf(key: string, value: unknown): string {
  return hashOf(key, JSON.stringify(value) ?? "");
}
