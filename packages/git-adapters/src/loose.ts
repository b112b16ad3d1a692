import { createHash } from "node:crypto";
import { deflateSync, inflateSync } from "node:zlib";
import { attempt } from "@vetdiff/utils";

export function objectId(hash: string, type: string, content: Uint8Array): string {
  return createHash(hash).update(`${type} ${content.length}\0`).update(content).digest("hex");
}

/** An object as git keeps it in a file of its own. */
export function looseBytes(type: string, content: Uint8Array): Buffer {
  return deflateSync(Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]), { level: 1 });
}

/** The content in such a file, or null unless it is whole and has that id. */
export function looseContent(hash: string, id: string, bytes: Buffer): Buffer | null {
  const object = attempt(() => inflateSync(bytes));
  const isWhole = object && createHash(hash).update(object).digest("hex") === id;
  return isWhole ? object.subarray(object.indexOf(0) + 1) : null;
}
