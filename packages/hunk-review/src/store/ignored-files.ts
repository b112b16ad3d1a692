import { closeSync, constants, lstatSync, openSync, readdirSync, readSync, type Stats } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { decodeBytes, type SnapshotStore } from "@vetdiff/core";
import { absolute } from "../disk/work-tree.js";
import { phrasesOf, sampleOf } from "../phrases.js";
import { readRecord, writeRecord } from "./records.js";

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
  const before = await readIgnoredFiles(store);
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
  return (await readIgnoredFiles(store)).filter(({ path, size, mtime, phrases }) => {
    const stats = statFile(store.root, path);
    if (!stats?.size) return true;
    if (stats.size === size && stats.mtimeMs === mtime) return false;
    const present = new Set(phrasesOf(readStart(store.root, path)));
    return phrases.filter((phrase) => present.has(phrase)).length < phrases.length / 2;
  });
}

async function readIgnoredFiles(store: SnapshotStore): Promise<IgnoredFile[]> {
  // The next snapshot writes a damaged record anew, and must not be stopped by it.
  const record = await readRecord<{ files: IgnoredFile[] }>(store, RECORD, ["files"]).catch(() => null);
  return record?.files ?? [];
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

function pathsIn(root: string, folder: string): string[] {
  if (TOOL_FOLDER.test(folder)) return [];
  try {
    const names = readdirSync(absolute(root, folder), { withFileTypes: true, encoding: "buffer" }).map(
      (entry) => decodeBytes(entry.name) + (entry.isDirectory() ? "/" : ""),
    );
    return TOOL_MARKS.some((mark) => names.includes(mark)) ? [] : names.map((name) => folder + name);
  } catch {
    // It has gone, or is not ours to read.
    return [];
  }
}

function statFile(root: string, path: string): Stats | null {
  try {
    const stats = lstatSync(absolute(root, path));
    return stats.isFile() ? stats : null;
  } catch {
    return null;
  }
}

/** Nothing, if the file may not be read. */
function readStart(root: string, path: string): Buffer {
  let handle: number | undefined;
  try {
    handle = openSync(absolute(root, path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const bytes = Buffer.alloc(SAMPLED_BYTES);
    return bytes.subarray(0, readSync(handle, bytes));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (handle !== undefined) closeSync(handle);
  }
}
