import {
  type DiffHunk,
  type DiffLine,
  decodeBytes,
  decodeSource,
  type FileDiff,
  isVetdiffError,
  splitLines,
} from "@vetdiff/core";
import { type Content, isBinary, sniff } from "./content-kind.js";
import { type BlobPair, diffBlobs } from "./diff-blobs.js";
import type { ObjectStore } from "./objects.js";
import type { Budget } from "./options.js";
import { SUBMODULE } from "./tree.js";

const WHOLE_READ_LIMIT = 1024 ** 2;
const SAMPLE_BYTES = 64 * 1024;
const READERS = 16;

/** One side of a file. `bytes` is null when it was too large to load just for a look. */
interface Version extends Content {
  id: string;
  size: number;
  bytes: Buffer | null;
}

/** Fills in `binary`, `hunks`, `transcoded` and `unreadable` of files that have full blob ids. */
export async function readContent(
  store: ObjectStore,
  files: readonly FileDiff[],
  budget: Budget,
): Promise<void> {
  const pairs: BlobPair[] = [];
  const queue = files.toReversed();
  const work = async () => {
    for (let file = queue.pop(); file; file = queue.pop()) {
      try {
        const pair = await readFile(store, file, budget);
        if (pair) pairs.push(pair);
      } catch (error) {
        if (isVetdiffError(error, "GIT_FAILED") || isVetdiffError(error, "PERMISSION_DENIED")) {
          file.unreadable = error.message;
          continue;
        }
        queue.length = 0;
        throw error;
      }
    }
  };
  await Promise.all(Array.from({ length: READERS }, work));
  await diffBlobs(store, pairs, budget);
}

/** Returns the blobs for git to compare, unless the file is settled without that. */
async function readFile(store: ObjectStore, file: FileDiff, budget: Budget): Promise<BlobPair | null> {
  const [before, after] = await Promise.all([
    readVersion(store, file.oldBlob, file.oldMode, file.oldPath),
    readVersion(store, file.newBlob, file.newMode, file.path),
  ]);
  file.binary = isBinary(file, before, after);
  const sameType = file.oldMode?.slice(0, 2) === file.newMode?.slice(0, 2);
  if (file.binary || (sameType && file.oldBlob === file.newBlob)) return null;
  if (before?.utf16 || after?.utf16) file.transcoded = true;
  const textOf = async (version: Version | null) => {
    if (!version) return "";
    const bytes = version.bytes ?? (await store.objects.read(version.id));
    return version.utf16 ? decodeSource(bytes) : decodeBytes(bytes);
  };
  if (!before || !after || !sameType || file.newMode === SUBMODULE) {
    budget.spend((before?.size ?? 0) + (after?.size ?? 0));
    file.hunks = replaceWhole(await textOf(before), await textOf(after));
    return null;
  }
  const blobOf = async (version: Version) => {
    if (!version.utf16) return version.id;
    // It is let go once transcoded, so it has only to fit.
    if (version.size > budget.left) budget.spend(version.size);
    return store.writeObject("blob", Buffer.from(await textOf(version)));
  };
  return { file, old: await blobOf(before), new: await blobOf(after) };
}

async function readVersion(
  { objects }: ObjectStore,
  id: string | null,
  mode: string | null,
  path: string,
): Promise<Version | null> {
  if (id === null) return null;
  if (mode === SUBMODULE) {
    const bytes = Buffer.from(`Subproject commit ${id}\n`);
    return { id, size: bytes.length, bytes, kind: "text", utf16: false };
  }
  const size = await objects.size(id);
  const bytes = size <= WHOLE_READ_LIMIT ? await objects.read(id) : null;
  return { id, size, bytes, ...sniff(bytes ?? (await objects.readStart(id, SAMPLE_BYTES)), size, path) };
}

function replaceWhole(oldText: string, newText: string): DiffHunk[] {
  const [removed, added] = [linesOf(oldText, "removed"), linesOf(newText, "added")];
  const [oldLines, newLines] = [removed.length, added.length];
  if (oldLines + newLines === 0) return [];
  return [
    {
      oldStart: oldLines ? 1 : 0,
      oldLines,
      newStart: newLines ? 1 : 0,
      newLines,
      lines: removed.concat(added),
    },
  ];
}

function linesOf(content: string, kind: DiffLine["kind"]): DiffLine[] {
  const lines = splitLines(content).map((text): DiffLine => ({ kind, text }));
  const last = lines.at(-1);
  if (last && !content.endsWith("\n")) last.noNewline = true;
  return lines;
}
