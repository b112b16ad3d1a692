import { isRecord } from "./collections.js";
import { hashOf } from "./hash.js";

/** A number from JSON, which may have it as text. NaN for all else: `Number()` throws on some objects. */
export function numberOf(value: unknown): number {
  return typeof value === "number" || typeof value === "string" ? Number(value) : Number.NaN;
}

/** For a record that only vetdiff writes, where a changed value would be worse than a lost file. */
export function withChecksum(record: object): object {
  return { ...record, checksum: hashOf(record) };
}

/** The record that `withChecksum` was given. Null if it is no record, or has a checksum that does not fit. */
export function withoutChecksum(stored: unknown): Record<string, unknown> | null {
  if (!isRecord(stored)) return null;
  const { checksum, ...record } = stored;
  return checksum === undefined || checksum === hashOf(record) ? record : null;
}
