import { randomBytes } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join, sep } from "node:path";
import type { ReviewCache } from "@vetdiff/core";
import { storeError } from "@vetdiff/system";
import { hashOf } from "@vetdiff/utils";

const FORMAT = 1;
const BOUND = { entries: 20_000, bytes: 100 * 1024 * 1024 };
const PRUNE_EVERY = { ms: 3_600_000, writes: 5000 };
const MARK = "pruned";

/**
 * A cache in one folder, safe for several processes. It keeps the most recently used entries within its
 * bound. The calls block, since a thousand small ones cost several times more through the thread pool.
 */
export function createReviewCache(options: {
  dir: string;
  bound?: { entries: number; bytes: number };
}): ReviewCache {
  const { dir, bound = BOUND } = options;
  const pathOf = (key: string) => `${dir}${sep}${/^[0-9a-f]{16,64}$/.test(key) ? key : hashOf(key)}.json`;
  let writes = 0;
  let draft: string | undefined;
  return {
    async get(key) {
      // A miss is common, and an error is slow to make.
      if (!existsSync(pathOf(key))) return null;
      try {
        const { format, checksum, value } = JSON.parse(readFileSync(pathOf(key), "utf8"));
        if (format !== FORMAT || checksum !== hashOf(key, value)) return null;
        touch(pathOf(key));
        return value;
      } catch {
        return null;
      }
    },
    async set(key, value) {
      // One name serves, since each write ends before the next begins.
      draft ??= join(dir, `${randomBytes(8).toString("hex")}.tmp`);
      try {
        if (writes === 0) mkdirSync(dir, { recursive: true, mode: 0o700 });
        // No flush: the checksum turns a file that a crash left short into a miss.
        writeFileSync(draft, JSON.stringify({ format: FORMAT, checksum: hashOf(key, value), value }), {
          mode: 0o600,
        });
        // Some file systems flush a file that is renamed over another, which a cache has no need of.
        if (existsSync(pathOf(key))) rmSync(pathOf(key), { force: true });
        renameSync(draft, pathOf(key));
        if (++writes % PRUNE_EVERY.writes === 0 || (writes === 1 && isDue(dir))) prune(dir, bound);
      } catch (cause) {
        throw storeError("write", dir, cause);
      }
    },
  };
}

function touch(path: string): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch {
    // A cache that may only be read still serves.
  }
}

function isDue(dir: string): boolean {
  return Date.now() - (statSync(join(dir, MARK), { throwIfNoEntry: false })?.mtimeMs ?? 0) > PRUNE_EVERY.ms;
}

function prune(dir: string, bound: typeof BOUND): void {
  writeFileSync(join(dir, MARK), "");
  const files = readdirSync(dir).flatMap((name) => {
    const stats =
      /^[0-9a-f]+\.(?:json|tmp)$/.test(name) && statSync(join(dir, name), { throwIfNoEntry: false });
    return stats ? [{ name, size: stats.size, used: stats.mtimeMs }] : [];
  });
  let bytes = 0;
  for (const [index, { name, size }] of files.sort((a, b) => b.used - a.used).entries()) {
    bytes += size;
    if (index >= bound.entries || bytes > bound.bytes) rmSync(join(dir, name), { force: true });
  }
}
