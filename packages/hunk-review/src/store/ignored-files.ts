import { constants, lstatSync, readSync, type Stats } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { SnapshotStore } from "@vetdiff/core";
import { attempt } from "@vetdiff/utils";
import { absolute, listFolder, withFile } from "../disk/work-tree.js";
import { phrasesOf, sampleOf } from "../phrases.js";
import { readList, writeRecord } from "./records.js";

/** An ignored file as a snapshot saw it. Of its content only the checksums of a few phrases are kept. */
interface IgnoredFile {
  path: string;
  size: number;
  mtime: number;
  phrases: number[];
}

const RECORD = "ignored-files.json";
const SAMPLED_BYTES = 16 * 1024;
// Every prompt of an agent waits for this walk, and build output can be endless.
const MAX_PATHS = { inOneFolder: 2000, inAll: 10_000 };
/** Folders that tools fill and nobody writes in, known by their names or by a file that they hold. */
const TOOL_FOLDER = /(?:^|\/)(?:node_modules|__pycache__|\.git)\/$/;
const TOOL_MARKS = ["CACHEDIR.TAG", "pyvenv.cfg"];

/** Notes these files, and those in these folders, whose paths end in `/`. */
export async function noteIgnoredFiles(store: SnapshotStore, ignored: readonly string[]): Promise<void> {
  const before = await readList<IgnoredFile>(store, RECORD, "files");
  const earlier = new Map(before.map((file) => [file.path, file]));
  const files = walk(store.root, ignored).flatMap((path): IgnoredFile[] => {
    const stats = statFile(store.root, path);
    if (!stats?.size) return [];
    const known = earlier.get(path);
    if (known?.size === stats.size && known.mtime === stats.mtimeMs) return [known];
    return [{ path, size: stats.size, mtime: stats.mtimeMs, phrases: sampleOf(readStart(store.root, path)) }];
  });
  if (!isDeepStrictEqual(files, before)) await writeRecord(store, RECORD, { files });
}

/** The noted files that are gone, or have been overwritten so that most of their phrases are. */
export async function findLostFiles(store: SnapshotStore): Promise<IgnoredFile[]> {
  return (await readList<IgnoredFile>(store, RECORD, "files")).filter(({ path, size, mtime, phrases }) => {
    const stats = statFile(store.root, path);
    if (!stats?.size) return true;
    if (stats.size === size && stats.mtimeMs === mtime) return false;
    const present = new Set(phrasesOf(readStart(store.root, path)));
    return phrases.filter((phrase) => present.has(phrase)).length < phrases.length / 2;
  });
}

/** The files of each folder, those nearest to its top first. */
function walk(root: string, ignored: readonly string[]): string[] {
  const isFolder = (path: string) => path.endsWith("/");
  const found = ignored.filter((path) => !isFolder(path));
  for (const top of ignored.filter(isFolder)) {
    const room = Math.min(MAX_PATHS.inOneFolder, MAX_PATHS.inAll - found.length);
    const paths = [top];
    for (const path of paths)
      if (isFolder(path) && paths.length < room)
        paths.push(...pathsIn(root, path).slice(0, room - paths.length));
    found.push(...paths.filter((path) => !isFolder(path)));
  }
  return found.slice(0, MAX_PATHS.inAll);
}

/** None for a tool's folder, and for one that has gone or may not be read. */
function pathsIn(root: string, folder: string): string[] {
  const paths = TOOL_FOLDER.test(folder) ? [] : (attempt(() => listFolder(root, folder)) ?? []);
  return TOOL_MARKS.some((mark) => paths.includes(folder + mark)) ? [] : paths;
}

function statFile(root: string, path: string): Stats | null {
  const stats = attempt(() => lstatSync(absolute(root, path)));
  return stats?.isFile() ? stats : null;
}

/** Nothing, if the file may not be read. */
function readStart(root: string, path: string): Buffer {
  const bytes = Buffer.alloc(SAMPLED_BYTES);
  const flags = constants.O_RDONLY | constants.O_NONBLOCK;
  const length = attempt(() => withFile(absolute(root, path), flags, (handle) => readSync(handle, bytes)));
  return bytes.subarray(0, length ?? 0);
}
