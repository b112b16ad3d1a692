import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { nullIfMissing, storeError } from "@vetdiff/system";
import { findLink } from "../private-folder.js";

/** The date and time in UTC, then a random part. */
export const REVIEW_ID = /^\d{8}-\d{6}-[0-9a-z]{1,32}$/;

/** A plain file that is named like a review. */
export interface Entry {
  id: string;
  path: string;
}

/** The entries of the folders, by descending id. Where two hold one id, the earlier folder wins. */
export async function listEntries(dirs: readonly string[]): Promise<Entry[]> {
  const byId = new Map<string, Entry>();
  for (const dir of dirs) {
    for (const name of await fileNames(dir)) {
      const id = idOfFile(name);
      if (id && !byId.has(id)) byId.set(id, { id, path: join(dir, name) });
    }
  }
  return [...byId.values()].sort((a, b) => (a.id < b.id ? 1 : -1));
}

export function idOfFile(name: string): string | null {
  const id = name.slice(0, -".json".length);
  return name.endsWith(".json") && REVIEW_ID.test(id) ? id : null;
}

/** The part of an id that tells its second. */
export function secondOf(id: string): string {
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
