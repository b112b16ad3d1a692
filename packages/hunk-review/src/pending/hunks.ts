import {
  type FileVersion,
  type LineEdit,
  type PathDifference,
  reverseEdit,
  type SnapshotStore,
  spliceLines,
} from "@vetdiff/core";
import { hashOf } from "@vetdiff/utils";
import type { FileNotes, Hunk } from "../store/state.js";
import { allHaveLines, isRegular, sameVersion } from "../versions.js";
import { coversWholeFile, type MarkedHunk, markMixed, spanOf, WHOLE_FILE } from "./mixed.js";

/** A path's two versions, and the hunks between them in order. */
export interface SplitFile extends PathDifference {
  hunks: MarkedHunk[];
  /** What marked them as mixed. */
  marks?: FileNotes;
}

const ID_LENGTH = 8;

/** `splitFiles` for one file. */
export async function splitFile(
  store: SnapshotStore,
  file: PathDifference,
  notes?: FileNotes,
): Promise<SplitFile> {
  const [split] = await splitFiles(store, [file], new Map(notes ? [[file.path, notes]] : []));
  return split ?? { ...file, hunks: [] };
}

/** Splits files into hunks. Those that a decision left are not split again, as git might draw them anew. */
export async function splitFiles(
  store: SnapshotStore,
  files: readonly PathDifference[],
  notes: ReadonlyMap<string, FileNotes>,
): Promise<SplitFile[]> {
  const leftOf = (file: PathDifference) => {
    const left = notes.get(file.path)?.left;
    return left && sameVersion(left.old, file.old) && sameVersion(left.new, file.new)
      ? left.hunks
      : undefined;
  };
  const texts: PathDifference[] = [];
  for (const file of files) {
    if (!leftOf(file) && (await allHaveLines(store, [file.old, file.new]))) texts.push(file);
  }
  const edits = await store.compareBlobs(texts.map((file) => [file.old?.blob ?? "", file.new?.blob ?? ""]));
  const editsOf = new Map(texts.map((file, index) => [file, edits[index]]));
  const split: SplitFile[] = [];
  for (const file of files) {
    const identify = (part: Hunk["part"]): Hunk => {
      const versions = [file.old?.mode, file.old?.blob, file.new?.mode, file.new?.blob];
      return { id: hashOf(file.path, versions, part).slice(0, ID_LENGTH), part };
    };
    const hunks = leftOf(file) ?? partsOf(file, editsOf.get(file)).map(identify);
    const marks = notes.get(file.path);
    split.push({ ...file, marks, hunks: await markMixed(store, file, hunks, marks) });
  }
  return split;
}

function partsOf(file: PathDifference, edits: LineEdit[] | undefined): Hunk["part"][] {
  if (!isRegular(file.old) || !isRegular(file.new)) return ["file"];
  if (file.old.blob === file.new.blob) return file.old.mode === file.new.mode ? [] : ["mode"];
  if (!edits) return ["file"];
  return file.old.mode === file.new.mode ? edits : ["mode", ...edits];
}

export function lineEditsOf(hunks: readonly Hunk[]): LineEdit[] {
  return hunks.flatMap(({ part }) => (typeof part === "string" ? [] : [part]));
}

/** The file once the chosen hunks are accepted into its old version, or rejected from its new one. */
export async function decideHunks(
  store: SnapshotStore,
  file: SplitFile,
  chosen: ReadonlySet<Hunk>,
  action: "accept" | "reject",
): Promise<SplitFile> {
  if (action === "accept") return takeIntoOld(store, file, chosen);
  const ids = new Set(file.hunks.filter((hunk) => chosen.has(hunk)).map((hunk) => hunk.id));
  const reversed = reverseFile(file);
  const same = new Set(reversed.hunks.filter((hunk) => ids.has(hunk.id)));
  return reverseFile(await takeIntoOld(store, reversed, same));
}

async function takeIntoOld(
  store: SnapshotStore,
  file: SplitFile,
  chosen: ReadonlySet<Hunk>,
): Promise<SplitFile> {
  if (file.hunks.every((hunk) => chosen.has(hunk))) return { ...file, old: file.new, hunks: [] };
  const taken = file.hunks.filter((hunk) => chosen.has(hunk));
  if (taken.length === 0 || !file.old || !file.new) return file;
  const [before, after] = await Promise.all([store.readBlob(file.old.blob), store.readBlob(file.new.blob)]);
  const old: FileVersion = {
    mode: taken.some((hunk) => hunk.part === "mode") ? file.new.mode : file.old.mode,
    blob: await store.writeBlob(spliceLines(before, after, lineEditsOf(taken))),
  };
  let growth = 0;
  const hunks = file.hunks.flatMap((hunk): MarkedHunk[] => {
    const { part } = hunk;
    if (typeof part === "string") return chosen.has(hunk) ? [] : [hunk];
    if (!chosen.has(hunk))
      return [{ ...hunk, part: { ...part, oldFrom: part.oldFrom + growth, oldTo: part.oldTo + growth } }];
    growth += part.newTo - part.newFrom - (part.oldTo - part.oldFrom);
    return [];
  });
  return { ...file, old, hunks };
}

function reverseFile(file: SplitFile): SplitFile {
  const hunks = file.hunks.map((hunk) =>
    typeof hunk.part === "string" ? hunk : { ...hunk, part: reverseEdit(hunk.part) },
  );
  return { ...file, old: file.new, new: file.old, hunks };
}

/** What must be kept for the file's hunks to be found again as they are. */
export function notesOf(file: SplitFile): FileNotes | null {
  if (file.hunks.length === 0) return null;
  const mixed = file.hunks.filter((hunk) => hunk.mixed).map(spanOf);
  return {
    mixed: file.marks?.mixed.some(coversWholeFile) ? [WHOLE_FILE] : mixed,
    written: mixed.length > 0 ? file.marks?.written : undefined,
    left: { old: file.old, new: file.new, hunks: file.hunks.map(({ id, part }) => ({ id, part })) },
  };
}
