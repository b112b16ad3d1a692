import { decodeBytes, type PathDifference, type SnapshotStore, splitByteLines } from "@vetdiff/core";
import { hashOf } from "@vetdiff/utils";
import type { FileNotes, Hunk, LineSpan } from "../store/state.js";
import { isRegular } from "../versions.js";
import { nearest } from "./spans.js";

export interface MarkedHunk extends Hunk {
  mixed: boolean;
}

export const WHOLE_FILE: LineSpan = [0, Number.MAX_SAFE_INTEGER];

/** A hunk is mixed if it adds a line that the person wrote, or is among the nearest to a marked span. */
export async function markMixed(
  store: SnapshotStore,
  file: PathDifference,
  hunks: readonly Hunk[],
  marks: FileNotes | undefined,
): Promise<MarkedHunk[]> {
  const spans = marks?.mixed ?? [];
  const candidates = hunks.filter((hunk) => hunk.part !== "mode");
  const mixed = new Set(
    spans.some(coversWholeFile) ? hunks : spans.flatMap((span) => nearest(candidates, spanOf, span)),
  );
  const written = new Set(marks?.written);
  const lines =
    written.size > 0 && isRegular(file.new) ? splitByteLines(await store.readBlob(file.new.blob)) : [];
  const addsWritten = ({ part }: Hunk) =>
    typeof part !== "string" &&
    hashesOfLines(lines.slice(part.newFrom, part.newTo)).some((hash) => written.has(hash));
  return hunks.map((hunk) => ({ id: hunk.id, part: hunk.part, mixed: mixed.has(hunk) || addsWritten(hunk) }));
}

/** Blank lines and lone brackets are left out: everybody writes them. */
export function hashesOfLines(lines: readonly Uint8Array[]): string[] {
  return lines
    .map((line) => decodeBytes(line).trim())
    .filter((line) => /[^\s()[\]{};,]/.test(line))
    .map((line) => hashOf(line).slice(0, 8));
}

export function spanOf({ part }: Hunk): LineSpan {
  return typeof part === "string" ? WHOLE_FILE : [part.oldFrom, part.oldTo];
}

export function coversWholeFile(span: LineSpan): boolean {
  return span[1] === WHOLE_FILE[1];
}
