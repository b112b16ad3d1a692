import { isRecord } from "./collections.js";
import { withoutBom } from "./text.js";

/** Undefined for text that is not JSON. A byte order mark is ignored. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(withoutBom(text));
  } catch {
    return undefined;
  }
}

/** Lets a reader walk what another program sent: anything but an object has no fields. */
export function fieldsOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}
