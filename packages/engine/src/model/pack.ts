import { type FileDiff, makeVisible, type NumberedLine, numberLines } from "@vetdiff/core";
import { type FilePart, renderLine, renderPart } from "@vetdiff/lenses";
import { memoize, withoutCr } from "@vetdiff/utils";

/** The files of one request. */
export type Batch = readonly FilePart[];

export const MAX_REQUEST_BYTES = 512 * 1024;
/** Left free for the schemas, the parameters and a second try. */
export const RESERVE_BYTES = 16 * 1024;
const MIN_PART_BYTES = 256;
const GUTTER_BYTES = 6;
const HEADING_BYTES = 20;

/**
 * Packs groups of files into requests of at most `limit` bytes of diff, in order. Every line lands in exactly
 * one, and a group that fits in one request is not split.
 */
export function packFiles(groups: readonly (readonly FileDiff[])[], limit: number): Batch[] {
  const batches = groups.map((files) => files.map(wholePart));
  return packParts(batches, limit);
}

export function wholePart(file: FileDiff): FilePart {
  return { file, hunks: file.hunks.map(numberLines), partial: false };
}

/** A file's diff with only the lines that `choose` returns, and each cut to a length by `clip`. */
export function partOf(
  file: FileDiff,
  choose: (all: NumberedLine[]) => NumberedLine[],
  clip: (text: string) => string,
): FilePart {
  const { hunks } = wholePart(file);
  const all = hunks.flat();
  const kept = new Set(choose(all));
  const chosen = hunks
    .map((lines) =>
      lines.filter((line) => kept.has(line)).map((line) => ({ ...line, text: clip(line.text) })),
    )
    .filter((lines) => lines.length > 0);
  return { file, hunks: chosen, partial: kept.size < all.length };
}

/** Splits a request that proved too long. Null when it cannot be made smaller. */
export function splitBatch(batch: Batch): Batch[] | null {
  if (batch.length > 1) {
    const middle = Math.ceil(batch.length / 2);
    return [batch.slice(0, middle), batch.slice(middle)];
  }
  const bytes = batchBytes(batch);
  const pieces = bytes < MIN_PART_BYTES * 4 ? [] : packParts([batch], Math.ceil(bytes * 0.55));
  return pieces.length > 1 ? pieces : null;
}

export function batchBytes(batch: Batch): number {
  return batch.reduce((sum, part) => sum + bytesOf(renderPart(part)) + 2, 0);
}

/** About the same size, but unaffected by line numbers and line endings. */
export function codeBytes(batch: Batch): number {
  const lineBytes = ({ text }: NumberedLine) => Buffer.byteLength(withoutCr(text)) + GUTTER_BYTES;
  return batch
    .flatMap(({ file, hunks }) => [file.path.length + HEADING_BYTES, ...hunks.flat().map(lineBytes)])
    .reduce((sum, bytes) => sum + bytes, 0);
}

function packParts(groups: readonly Batch[], limit: number): Batch[] {
  const batches: FilePart[][] = [];
  const sizeOf = memoize((part: FilePart) => batchBytes([part]));
  let room = 0;
  for (const group of groups) {
    const total = group.reduce((sum, part) => sum + sizeOf(part), 0);
    if (total > room && total <= limit) room = 0;
    for (const part of group.flatMap((whole) =>
      sizeOf(whole) <= limit ? [whole] : splitPart(whole, limit),
    )) {
      if (sizeOf(part) > room) {
        batches.push([]);
        room = limit;
      }
      batches.at(-1)?.push(part);
      room -= sizeOf(part);
    }
  }
  return batches;
}

/** Cuts between hunks where it can, then between lines, and inside a line only when that is too long. */
function splitPart({ file, hunks }: FilePart, limit: number): FilePart[] {
  const capacity = Math.max(MIN_PART_BYTES, limit - batchBytes([{ file, hunks: [], partial: true }]));
  const parts: NumberedLine[][][] = [];
  let room = 0;
  const startPart = (): void => {
    parts.push([]);
    room = capacity;
  };
  for (const hunk of hunks) {
    const lines = hunk.flatMap((line) => splitLine(line, capacity));
    const total = lines.reduce((sum, { bytes }) => sum + bytes, 4);
    if (total > room && total <= capacity) startPart();
    let current: NumberedLine[] | undefined;
    room -= 4;
    for (const { line, bytes } of lines) {
      if (bytes > room) {
        startPart();
        current = undefined;
      }
      if (!current) {
        current = [];
        parts.at(-1)?.push(current);
      }
      current.push(line);
      room -= bytes;
    }
  }
  return parts.length > 1
    ? parts.map((some) => ({ file, hunks: some, partial: true }))
    : [{ file, hunks, partial: false }];
}

function splitLine(line: NumberedLine, capacity: number): { line: NumberedLine; bytes: number }[] {
  const bytes = bytesOf(renderLine(line)) + 1;
  if (bytes <= capacity || line.text.length < 4) return [{ line, bytes }];
  let middle = Math.ceil(line.text.length / 2);
  if ((line.text.codePointAt(middle - 1) ?? 0) > 0xffff) middle++;
  const { noNewline: _, ...head } = line;
  return [
    ...splitLine({ ...head, text: line.text.slice(0, middle) }, capacity),
    ...splitLine({ ...line, text: line.text.slice(middle) }, capacity),
  ];
}

function bytesOf(text: string): number {
  return Buffer.byteLength(makeVisible(text));
}
