import type { ReviewCache } from "@vetdiff/core";
import { hashOf } from "@vetdiff/utils";
import { openBoundedMap } from "./bounded-map.js";
import type { Link } from "./link.js";
import { decode, encode } from "./record.js";

const BOUND = { entries: 20_000, bytes: 100 * 1024 ** 2 };

export function createCache(link: Link, base: string): ReviewCache {
  const stored = openBoundedMap(link, `${base}:cache`, BOUND);
  return {
    async get(key) {
      const text = await stored.use(hashOf(key)).catch(() => null);
      return decode(key, text ?? "")?.value ?? null;
    },
    async set(key, value) {
      const text = encode(key, value);
      // An entry larger than the whole cache would evict all the others, and still not fit.
      if (Buffer.byteLength(text) <= BOUND.bytes) await stored.put(hashOf(key), text);
    },
  };
}
