// A pull request's event is some tens of kilobytes.
const MAX_BYTES = 2 * 1024 ** 2;
const MAX_HELD_BYTES = 64 * 1024 ** 2;
const SMALL_BYTES = 256 * 1024;

/** A body is buffered before its signature is checked, so each has a size limit, and so has their total. */
export function createBodyReader(): (request: Request) => Promise<Buffer | "too large" | "no room"> {
  let held = 0;
  return async ({ body, headers }) => {
    if (Number(headers.get("content-length")) > MAX_BYTES) return "too large";
    const reader = body?.getReader();
    const chunks: Uint8Array[] = [];
    let size = 0;
    try {
      for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
        size += part.value.length;
        held += part.value.length;
        if (size > MAX_BYTES) return "too large";
        // Half of the room is kept for bodies of the usual size.
        if (held > (size > SMALL_BYTES ? MAX_HELD_BYTES / 2 : MAX_HELD_BYTES)) return "no room";
        chunks.push(part.value);
      }
      return Buffer.concat(chunks);
    } finally {
      held -= size;
    }
  };
}
