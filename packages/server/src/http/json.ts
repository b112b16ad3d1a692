import { compactJson } from "@vetdiff/reporters";

/** An answer that is safe to print, as `curl` does. `onSize` is told its length in bytes. */
export function json(value: unknown, status = 200, onSize?: (bytes: number) => void): Response {
  const body = compactJson(value);
  onSize?.(Buffer.byteLength(body));
  return new Response(body, { status, headers: { "content-type": "application/json" } });
}
