import { readdir } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, normalize, resolve, sep } from "node:path";
import { findReviewId, isReviewId } from "@vetdiff/core";
import { findLink, nullIfMissing, storeError } from "@vetdiff/system";

/** A plain file that is named like a review. */
export interface ReviewFile {
  id: string;
  path: string;
}

/** The entries of the folders, by descending id. Where two hold one id, the earlier folder wins. */
export async function listEntries(dirs: readonly string[]): Promise<ReviewFile[]> {
  const byId = new Map<string, ReviewFile>();
  for (const dir of dirs) {
    for (const name of await fileNames(dir)) {
      const id = idOfFile(name);
      if (id && !byId.has(id)) byId.set(id, { id, path: join(dir, name) });
    }
  }
  return [...byId.values()].sort((a, b) => (a.id < b.id ? 1 : -1));
}

/** Finds a review by a name or a path. It picks from the folders' own listing, so no name leads outside them. */
export async function findEntry(dirs: readonly string[], name: string): Promise<ReviewFile | null> {
  const fileName = basename(name);
  const isPath = fileName !== name;
  if (isPath && !idOfFile(fileName)) return null;
  const entries = await listEntries(isPath ? dirs.filter((dir) => namesFolder(dirname(name), dir)) : dirs);
  const ids = entries.map(({ id }) => id);
  const found = findReviewId(ids, fileName);
  return entries.find(({ id }) => id === found) ?? null;
}

// A relative path may start from a project's root that is not this process's working directory.
function namesFolder(given: string, dir: string): boolean {
  return resolve(given) === dir || (!isAbsolute(given) && dir.endsWith(sep + normalize(given)));
}

export function idOfFile(name: string): string | null {
  const id = name.slice(0, -".json".length);
  return name.endsWith(".json") && isReviewId(id) ? id : null;
}

/** An id's date and time, without its random part. */
export function timeOf(id: string): string {
  return id.slice(0, id.lastIndexOf("-"));
}

export function newestFirst<T extends { id: string; created_at: string }>(a: T, b: T): number {
  return Date.parse(b.created_at) - Date.parse(a.created_at) || (a.id < b.id ? 1 : -1);
}

async function fileNames(dir: string): Promise<string[]> {
  try {
    if (await findLink(dir)) return [];
    const found = await readdir(dir, { withFileTypes: true }).catch(nullIfMissing);
    return (found ?? []).filter((entry) => entry.isFile()).map((entry) => entry.name);
  } catch (cause) {
    throw storeError("read", dir, cause);
  }
}
