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

/** The inverse of `decodeBytes`. */
export function encodeBytes(text: string): Buffer {
  if (!ESCAPED_BYTE.test(text)) return Buffer.from(text);
  const pieces = text.split(/([\udc80-\udcff])/u);
  return Buffer.concat(
    pieces.map((piece, index) =>
      index % 2 ? Buffer.of(piece.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(piece),
    ),
  );
}

/** Tells UTF-16 by its byte order mark, or by the zero bytes between mostly Latin letters. */
export function utf16Order(bytes: Uint8Array): "le" | "be" | null {
  if (bytes.length < 2 || bytes.length % 2) return null;
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "be";
  const pairs = Math.min(bytes.length, 1024) / 2;
  const isText = (byte = 0) => (byte >= 0x20 && byte < 0x7f) || byte === 9 || byte === 10 || byte === 13;
  let little = 0;
  let big = 0;
  for (let at = 0; at < pairs * 2; at += 2) {
    if (bytes[at + 1] === 0 && isText(bytes[at])) little++;
    if (bytes[at] === 0 && isText(bytes[at + 1])) big++;
  }
  return little > pairs * 0.9 ? "le" : big > pairs * 0.9 ? "be" : null;
}

/** Reads a file that a person saved: UTF-8, UTF-16 or Windows-1252, with no BOM and with LF line endings. */
export function decodeDocument(bytes: Uint8Array): string {
  const order = utf16Order(bytes);
  const encoding = order ? `utf-16${order}` : isUtf8(bytes) ? "utf-8" : "windows-1252";
  return new TextDecoder(encoding)
    .decode(bytes)
    .replace(/^\ufeff+/, "")
    .replace(/\r\n?/g, "\n");
}

/** Reads source code so that its lines match those of its diff: UTF-16 is transcoded, all else kept. */
export function decodeSource(bytes: Uint8Array): string {
  const order = utf16Order(bytes);
  return order ? new TextDecoder(`utf-16${order}`).decode(bytes) : decodeBytes(bytes);
}

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
