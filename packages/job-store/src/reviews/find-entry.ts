import { basename, dirname, isAbsolute, normalize, resolve, sep } from "node:path";
import { VetdiffError } from "@vetdiff/core";
import { plural } from "@vetdiff/utils";
import { type Entry, listEntries } from "./entries.js";

/** Picks from the folders' own listing, so that no name can lead outside them. */
export async function findEntry(dirs: readonly string[], name: string): Promise<Entry | null> {
  if (name === "") return null;
  const fileName = basename(name);
  const folders = fileName === name ? dirs : dirs.filter((dir) => namesFolder(dirname(name), dir));
  const entries = await listEntries(folders);
  const exact = entries.find(({ id }) => id === name || `${id}.json` === fileName);
  if (exact) return exact;
  const matches = entries.filter(({ id }) => id.startsWith(name) || id.endsWith(`-${name}`));
  if (matches.length <= 1) return matches[0] ?? null;
  const some = matches.slice(0, 3).map(({ id }) => id);
  throw new VetdiffError("INVALID_ARGUMENT", `"${name}" matches ${plural(matches.length, "review")}.`, {
    hint: `Give more of the id, such as ${some.join(" or ")}.`,
  });
}

// A relative path may start from a project's root that is not this process's working directory.
function namesFolder(given: string, dir: string): boolean {
  return resolve(given) === dir || (!isAbsolute(given) && dir.endsWith(sep + normalize(given)));
}
