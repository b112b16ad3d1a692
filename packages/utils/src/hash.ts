import { hash } from "node:crypto";

/** The SHA-256, in hex, of values that JSON can hold. */
export function hashOf(...values: unknown[]): string {
  return hash("sha256", JSON.stringify(values));
}
