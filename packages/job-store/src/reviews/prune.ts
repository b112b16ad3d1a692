import { closeSync, fstatSync, lstatSync, openSync, readFileSync, readSync } from "node:fs";
import { lstat, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { nullIfMissing, TEMPORARY_NAME } from "@vetdiff/system";
import { idOfFile, newestFirst, type ReviewFile } from "./entries.js";
import { FORMAT, READ_FLAGS } from "./read-review.js";

const MAX_BYTES = 200 * 1024 ** 2;
const SLACK = 1.1;
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;
/** How `save` starts a file. */
const HEAD = /^\{\s*"format": \d+,\s*"id": "[^"]*",\s*"created_at": "[^"]*"/;

interface StoredReview extends ReviewFile {
  created_at: string;
  bytes: number;
}

/**
 * Removes the oldest reviews beyond the bounds, but never `savedId`. A file that is not a review of this
 * format is neither counted nor removed. Processes that prune at once agree on what is oldest.
 */
export async function prune(dir: string, keep: number, savedId: string): Promise<void> {
  const files = await readdir(dir, { withFileTypes: true });
  // Every save prunes, so the reviews are opened only once a limit has been passed.
  const sizeOf = (name: string) => lstatSync(join(dir, name), { throwIfNoEntry: false })?.size ?? 0;
  const isSmall = () => files.reduce((sum, { name }) => sum + sizeOf(name), 0) <= MAX_BYTES;
  const isTidy = !files.some(({ name }) => TEMPORARY_NAME.test(name));
  if (isTidy && files.length <= keep * SLACK && isSmall()) return;
  const reviews: StoredReview[] = [];
  for (const file of files) {
    if (!file.isFile()) continue;
    const path = join(dir, file.name);
    const id = idOfFile(file.name);
    const review = id ? readHeader({ id, path }) : null;
    if (review) reviews.push(review);
    else if (TEMPORARY_NAME.test(file.name)) await removeIfAbandoned(path);
  }
  let bytes = 0;
  for (const [index, review] of reviews.sort(newestFirst).entries()) {
    bytes += review.bytes;
    if ((index >= keep || bytes > MAX_BYTES) && review.id !== savedId) await rm(review.path, { force: true });
  }
}

/** Null unless the file is a review of this format. It reads the whole file only if it starts in an unusual way. */
function readHeader(entry: ReviewFile): StoredReview | null {
  let file: number | undefined;
  try {
    file = openSync(entry.path, READ_FLAGS);
    const buffer = Buffer.alloc(200);
    const head = HEAD.exec(buffer.toString("utf8", 0, readSync(file, buffer, 0, buffer.length, 0)));
    const { format, id, created_at } = JSON.parse(head ? `${head[0]}}` : readFileSync(file, "utf8"));
    if (format !== FORMAT || id !== entry.id || Number.isNaN(Date.parse(created_at))) return null;
    return { ...entry, created_at, bytes: fstatSync(file).size };
  } catch {
    return null;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

async function removeIfAbandoned(path: string): Promise<void> {
  const stats = await lstat(path).catch(nullIfMissing);
  if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) await rm(path, { force: true });
}
