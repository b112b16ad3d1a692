// What the core's diff parser takes from `node:buffer`, to read a path that git has quoted.
export { Buffer } from "buffer/index.js";

export function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
