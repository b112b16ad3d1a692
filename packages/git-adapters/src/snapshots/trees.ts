import { encodeBytes, type FileVersion, makeVisible, type PathDifference, VetdiffError } from "@vetdiff/core";
import type { ObjectStore } from "../objects.js";
import { FOLDER, type Folder, parseFolder } from "../tree.js";
import type { Shadow } from "./shadow.js";

export type Edit = readonly [path: string, version: FileVersion | null];

const MODES = ["100644", "100755", "120000", "160000"];

/** Makes the edits in order. Only the folders on their paths are read and written. */
export async function editTree(shadow: Shadow, tree: string, edits: readonly Edit[]): Promise<string> {
  for (const [path, version] of edits) {
    const isVersion =
      !version ||
      (MODES.includes(version.mode) &&
        version.blob.length === shadow.emptyTree.length &&
        /^[0-9a-f]+$/.test(version.blob));
    if (isVersion && !/(?:^|\/)\.{0,2}(?:\/|$)|\0/.test(path)) continue;
    throw new VetdiffError("INVALID_ARGUMENT", `A tree cannot hold this edit of "${makeVisible(path)}".`, {
      hint: "Give a path from the root of the working tree, and a mode and blob from this store.",
    });
  }
  return (await editFolder(shadow, tree, edits)) ?? shadow.emptyTree;
}

/** The paths that differ, in git's order. */
export async function compareTrees(
  shadow: Shadow,
  old: string | null,
  current: string | null,
  prefix = "",
): Promise<PathDifference[]> {
  const [before, after] = await Promise.all([readFolder(shadow, old), readFolder(shadow, current)]);
  const keys = new Set<string>();
  for (const [one, other] of [
    [before, after],
    [after, before],
  ] as const)
    for (const [name, { mode, id }] of one)
      if (other.get(name)?.id !== id || other.get(name)?.mode !== mode) keys.add(keyOf(name, mode));
  const found = inGitOrder([...keys], (key) => key).map((key) => {
    const name = key.replace(/\/$/, "");
    const [from, to] = [before.get(name), after.get(name)].map((entry) =>
      entry && keyOf(name, entry.mode) === key ? { mode: entry.mode, blob: entry.id } : null,
    );
    if (key !== name) return compareTrees(shadow, from?.blob ?? null, to?.blob ?? null, prefix + key);
    return [{ path: prefix + name, old: from ?? null, new: to ?? null }];
  });
  return (await Promise.all(found)).flat();
}

/** Null when nothing is left in it. */
export async function editFolder(
  store: ObjectStore,
  id: string | null,
  edits: readonly Edit[],
): Promise<string | null> {
  const folder = await readFolder(store, id);
  if (!edits.length) return id;
  const below = new Map<string, Edit[]>();
  for (const [path, version] of edits) {
    const slash = path.indexOf("/");
    const name = slash < 0 ? path : path.slice(0, slash);
    const isFile = folder.has(name) && folder.get(name)?.mode !== FOLDER;
    if (slash < 0 && version) {
      folder.set(name, { mode: version.mode, id: version.blob });
      below.delete(name);
    } else if (slash < 0) {
      if (isFile) folder.delete(name);
    } else if (version || !isFile) {
      if (isFile) folder.delete(name);
      if (!below.has(name)) below.set(name, []);
      below.get(name)?.push([path.slice(slash + 1), version]);
    }
  }
  await Promise.all(
    [...below].map(async ([name, inner]) => {
      const edited = await editFolder(store, folder.get(name)?.id ?? null, inner);
      if (edited) folder.set(name, { mode: FOLDER, id: edited });
      else folder.delete(name);
    }),
  );
  if (!folder.size) return null;
  const entries = inGitOrder([...folder], ([name, { mode }]) => keyOf(name, mode));
  const pieces = entries.flatMap(([name, entry]) => [
    encodeBytes(`${entry.mode} ${name}\0`),
    Buffer.from(entry.id, "hex"),
  ]);
  return store.writeObject("tree", Buffer.concat(pieces));
}

async function readFolder(store: ObjectStore, id: string | null): Promise<Folder> {
  return id === null ? new Map() : parseFolder(await store.objects.read(id), id.length / 2);
}

function keyOf(name: string, mode: string): string {
  return mode === FOLDER ? `${name}/` : name;
}

function inGitOrder<T>(items: T[], key: (item: T) => string): T[] {
  return items
    .map((item) => ({ item, key: byteKey(key(item)) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ item }) => item);
}

/** A string with one character for each byte of a path, which therefore compares as git does. */
export function byteKey(path: string): string {
  return /^[ -~]*$/.test(path) ? path : encodeBytes(path).toString("latin1");
}
