import { fieldsOf, hashOf, parseJson } from "@vetdiff/utils";

/** Stored in every value. It is in every key's name too, since counters and indexes have no room for it. */
export const FORMAT = 1;

export function encode(key: string, value: unknown): string {
  return JSON.stringify({ format: FORMAT, checksum: checksumOf(key, value), value });
}

/** Null when it is damaged, or was stored under another key. */
export function decode<T>(key: string, text: string): { value: T } | null {
  const { format, checksum, value } = fieldsOf(parseJson(text));
  return format === FORMAT && checksum === checksumOf(key, value) ? { value: value as T } : null;
}

function checksumOf(key: string, value: unknown): string {
  return hashOf(key, JSON.stringify(value) ?? "");
}
