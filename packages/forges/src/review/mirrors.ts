import { randomBytes } from "node:crypto";
import { lstat, readdir, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { withLock, writeFileAtomic } from "@vetdiff/system";
import { hashOf } from "@vetdiff/utils";
import type { OpenPull } from "../open-pull.js";

const LIMIT = { bytes: 20 * 1024 ** 3, idleMs: 30 * 24 * 3_600_000 };
/** Holds a mirror's size, and was written when the mirror was last used. */
const RECORD = "vetdiff.json";
// With a suffix, it was being made or removed when its process was killed.
const MIRROR = /^(.+-[0-9a-f]{12}\.git)(\.\w+)?$/;

/** Gives `work` the path of the repository's mirror, and afterwards brings the folder within its size limit. */
export async function withMirror<T>(
  { root, place, signal }: { root: string; place: OpenPull["place"]; signal?: AbortSignal },
  work: (dir: string) => Promise<T>,
): Promise<T> {
  const name = `${place.repo.replace(/\W+/g, "-").slice(-60)}-${hashOf(place.url, place.repo).slice(0, 12)}.git`;
  const dir = join(root, name);
  // A failure to record or prune must not fail the review. The next run tries again.
  const use = () => work(dir).finally(() => record(dir).catch(() => {}));
  return withLock(root, signal, use, { name, isShared: true }).finally(() => prune(root).catch(() => {}));
}

async function record(dir: string): Promise<void> {
  const text = JSON.stringify({ format: 1, bytes: await measure(dir) });
  await writeFileAtomic(join(dir, RECORD), text);
}

/** Keeps those that were used last, as many as fit. One that is in use stays until its last user prunes. */
async function prune(root: string): Promise<void> {
  const mirrors = [];
  for (const entry of await readdir(root)) {
    const [, name, suffix] = MIRROR.exec(entry) ?? [];
    if (!name) continue;
    const usage = suffix ? { bytes: Infinity, usedAt: 0 } : await usageOf(join(root, entry));
    mirrors.push({ entry, name, ...usage });
  }
  let kept = 0;
  for (const { entry, name, bytes, usedAt } of mirrors.sort((a, b) => b.usedAt - a.usedAt)) {
    if (kept + bytes <= LIMIT.bytes && Date.now() - usedAt <= LIMIT.idleMs) {
      kept += bytes;
      continue;
    }
    // Renamed first, so that a kill leaves no half of a mirror to be used.
    const trash = join(root, `${name}.${randomBytes(6).toString("hex")}`);
    await withLock(root, undefined, () => rename(join(root, entry), trash), { name, waitMs: 0 })
      .then(() => rm(trash, { recursive: true, force: true }))
      .catch(() => {});
  }
}

async function usageOf(dir: string): Promise<{ bytes: number; usedAt: number }> {
  try {
    const { bytes } = JSON.parse(await readFile(join(dir, RECORD), "utf8"));
    if (Number.isFinite(bytes)) return { bytes, usedAt: (await lstat(join(dir, RECORD))).mtimeMs };
  } catch {
    // Its first run has not ended, or was killed.
  }
  return { bytes: await measure(dir), usedAt: (await lstat(dir)).mtimeMs };
}

/** Another run's git may remove files meanwhile. */
async function measure(dir: string): Promise<number> {
  let bytes = 0;
  for (const entry of await readdir(dir, { withFileTypes: true })) {
    const path = join(dir, entry.name);
    const size = entry.isDirectory() ? measure(path) : lstat(path).then((stats) => stats.size);
    bytes += await size.catch(() => 0);
  }
  return bytes;
}
