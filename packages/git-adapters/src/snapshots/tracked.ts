import { type GitContext, git } from "../runner.js";
import { byteKey } from "./trees.js";

/** A repository in the working tree, whose index is listed when first asked about. */
export interface Tracker {
  /** `""` or `"sub/dir/"`. */
  prefix: string;
  context: GitContext;
  /** Byte keys, in order. */
  tracked?: Promise<string[]>;
}

export async function tracks(owners: readonly Tracker[], path: string): Promise<boolean> {
  for (const owner of owners) {
    const keys = await trackedBy(owner);
    const key = byteKey(path.slice(owner.prefix.length));
    if (keys[placeOf(keys, key)] === key) return true;
  }
  return false;
}

export async function keysBelow(owner: Tracker, folder: string): Promise<string[]> {
  const keys = await trackedBy(owner);
  const start = byteKey(folder.slice(owner.prefix.length));
  // "0" is the character after "/".
  return keys.slice(placeOf(keys, `${start}/`), placeOf(keys, `${start}0`));
}

function trackedBy(owner: Tracker): Promise<string[]> {
  owner.tracked ??= git(owner.context, ["ls-files", "-z"]).then((output) =>
    output.toString("latin1").split("\0").slice(0, -1),
  );
  return owner.tracked;
}

/** The place of the first key that is not before this one. */
function placeOf(keys: readonly string[], key: string): number {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((keys[middle] ?? "") < key) low = middle + 1;
    else high = middle;
  }
  return low;
}
