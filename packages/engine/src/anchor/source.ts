import type { Side } from "@vetdiff/core";

/** One side of a file, as far as it is known: all of it, or with no trees only the lines of its hunks. */
export interface SourceText {
  /** The path that an issue on it names. */
  path: string;
  side: Side;
  lines: readonly SourceLine[];
  /** Whether the last of `lines` ends the file without an LF. */
  noFinalNewline: boolean;
}

export interface SourceLine {
  number: number;
  /** With secrets redacted. */
  text: string;
  /** Added, on the new side; removed, on the old. */
  changed: boolean;
  /** Set when `text` is not what the file holds. Only ever hashed. */
  original?: string;
}

/** A run of a source's lines, by index, both ends included. */
export interface LineRange {
  source: SourceText;
  first: number;
  last: number;
}

export function linesAt({ source, first, last }: LineRange): readonly SourceLine[] {
  return source.lines.slice(first, last + 1);
}

/** The lines with these numbers, or null when the first of them is unknown. */
export function rangeOf(source: SourceText, start: number, end = start): LineRange | null {
  const direct = source.lines[start - 1]?.number === start;
  const first = direct ? start - 1 : source.lines.findIndex((line) => line.number === start);
  if (first < 0) return null;
  return widen({ source, first, last: first }, 0, Math.max(0, end - start));
}

/** Extends a range over neighbouring lines, as long as their numbers are consecutive and they pass `accept`. */
export function widen(
  range: LineRange,
  before: number,
  after: number,
  accept: (line: SourceLine) => boolean = () => true,
): LineRange {
  const { lines } = range.source;
  const reach = (from: number, step: number, most: number): number => {
    let at = from;
    for (let taken = 0; taken < most; taken++, at += step) {
      const next = lines[at + step];
      if (!next || next.number - step !== lines[at]?.number || !accept(next)) break;
    }
    return at;
  };
  return { source: range.source, first: reach(range.first, -1, before), last: reach(range.last, 1, after) };
}
