import { isUtf8 } from "node:buffer";

const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /[\udc80-\udcff]/u;

/**
 * Reads bytes as UTF-8 and loses none: each byte that is not UTF-8 becomes a lone surrogate, which
 * `encodeBytes` turns back. Every path and every line of a diff is a string of this kind.
 */
export function decodeBytes(bytes: Uint8Array): string {
  const buffer = asBuffer(bytes);
  if (isUtf8(buffer)) return buffer.toString();
  let text = "";
  let start = 0;
  for (let at = 0; at < buffer.length; ) {
    const lead = buffer[at] ?? 0;
    const length = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (length === 1 || (lead >= 0xc2 && isUtf8(buffer.subarray(at, at + length)))) {
      at += length;
      continue;
    }
    text += buffer.toString("utf8", start, at) + String.fromCharCode(ESCAPE_BASE + lead);
    start = ++at;
  }
  return text + buffer.toString("utf8", start);
}

/** Whether a `decodeBytes` string holds bytes that are not UTF-8. */
export function hasRawBytes(text: string): boolean {
  return ESCAPED_BYTE.test(text);
}

/** The inverse of `decodeBytes`. */
export function encodeBytes(text: string): Buffer {
  if (!hasRawBytes(text)) return Buffer.from(text);
  const pieces = text.split(/([\udc80-\udcff])/u);
  return Buffer.concat(
    pieces.map((piece, index) =>
      index % 2 ? Buffer.of(piece.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(piece),
    ),
  );
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
