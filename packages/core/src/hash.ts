import { createHash } from "node:crypto";

/** The SHA-256, in hex, of values that JSON can hold. */
export function hashOf(...values: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(values)).digest("hex");
}
