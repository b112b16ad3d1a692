import type { ReviewCache } from "@vetdiff/core";
import { hashOf } from "@vetdiff/utils";
import type { Link } from "./link.js";
import { decode, encode } from "./record.js";
import { openShelf } from "./shelf.js";

const BOUND = { entries: 20_000, bytes: 100 * 1024 ** 2 };

export function createCache(link: Link, base: string): ReviewCache {
  const shelf = openShelf(link, `${base}:cache`, BOUND);
  return {
    async get(key) {
      const text = await shelf.use(hashOf(key)).catch(() => null);
      return decode(key, text ?? "")?.value ?? null;
    },
    async set(key, value) {
      const text = encode(key, value);
      // It would push all others out, and still not fit.
      if (Buffer.byteLength(text) <= BOUND.bytes) await shelf.put(hashOf(key), text);
    },
  };
}
