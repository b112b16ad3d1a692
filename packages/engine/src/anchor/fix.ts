import type { DiffHunk, DiffLine } from "@vetdiff/core";
import { splitLines, withoutCr } from "@vetdiff/utils";
import { type Anchor, squeeze } from "./anchor.js";
import { fitIndentation } from "./indentation.js";
import { type LineRange, linesAt, type SourceLine, widen } from "./source.js";

// What a model saw in place of a secret, an invisible character or an undecodable byte.
const PLACEHOLDER = /\[REDACTED\b|\ufffd|<U\+[0-9A-F]{4,6}>|<0x[0-9A-F]{2}>/;
const PATCH_CONTEXT = 3;

/** Turns a model's replacement for its quote into whole lines, or null when it is unclear which lines it should replace. */
export function fitReplacement(anchor: Anchor, replacement: string): string | null {
  if (anchor.quote === null || PLACEHOLDER.test(replacement)) return null;
  const old = linesAt(anchor)
    .map((line) => withoutCr(line.text))
    .join("\n");
  const text = replacement.replace(/\r\n/g, "\n").replace(/^```.*\n([\s\S]*)\n```\s*$/, "$1");
  const fitted =
    squeeze(old) === squeeze(anchor.quote)
      ? fitIndentation(text, anchor, anchor.quote)
      : fitWithinLine(text, old, anchor, anchor.quote);
  return fitted === null || repeatsNeighbour(anchor, fitted) ? null : fitted;
}

/** The hunk that puts `replacement` in a range, or null when it would change nothing or show a secret. */
export function replacementHunk(range: LineRange, replacement: string): DiffHunk | null {
  const isPlain = (line: SourceLine) => line.original === undefined;
  const removed = linesAt(range);
  if (range.source.side === "old" || !removed.every(isPlain)) return null;
  const { lines, noFinalNewline } = range.source;
  const around = widen(range, PATCH_CONTEXT, PATCH_CONTEXT, isPlain);
  const before = lines.slice(around.first, range.first);
  const after = lines.slice(range.last + 1, around.last + 1);
  const start = (before[0] ?? removed[0])?.number ?? 1;
  // To git, a hunk with no context at one end belongs at that end of the file.
  if ((before.length === 0 && start > 1) || (after.length === 0 && range.last < lines.length - 1))
    return null;

  const openEnd = noFinalNewline && around.last === lines.length - 1;
  const cr = [...before, ...removed].slice(-2).some((line) => line.text.endsWith("\r")) ? "\r" : "";
  const added = splitLines(replacement).map((text, index, all) => ({
    text: openEnd && after.length === 0 && index === all.length - 1 ? text : text + cr,
  }));
  if (added.length === removed.length && added.every(({ text }, index) => text === removed[index]?.text))
    return null;
  const run = (kind: DiffLine["kind"], some: readonly { text: string }[], endsFile: boolean): DiffLine[] =>
    some.map(({ text }, at) => ({
      kind,
      text,
      ...(endsFile && at === some.length - 1 && { noNewline: true }),
    }));
  const newLines = before.length + added.length + after.length;
  return {
    oldStart: start,
    oldLines: before.length + removed.length + after.length,
    newStart: newLines === 0 ? 0 : start,
    newLines,
    lines: [
      ...run("context", before, false),
      ...run("removed", removed, openEnd && after.length === 0),
      ...run("added", added, openEnd && after.length === 0),
      ...run("context", after, openEnd),
    ],
  };
}

/** For a quote of part of a line. The replacement may be for that part, or for the whole line. */
function fitWithinLine(replacement: string, old: string, range: LineRange, quote: string): string | null {
  const [before, after, ...more] = old.split(quote.trim());
  if (before === undefined || after === undefined || more.length > 0) return null;
  const [given, head, tail] = [squeeze(replacement), squeeze(before), squeeze(after)];
  if (given.startsWith(head) && given.endsWith(tail))
    return fitIndentation(replacement, range, old.trimStart());
  if (head !== "" && given.startsWith(head)) return null;
  const joined = before + replacement.trim() + after;
  return joined.includes("\n") ? fitIndentation(joined, range, old) : joined;
}

/** A replacement that restates the line above or below was written for other lines than were quoted. */
function repeatsNeighbour(range: LineRange, replacement: string): boolean {
  const given = splitLines(replacement).map(squeeze);
  const old = linesAt(range).map((line) => squeeze(line.text));
  const repeats = (line: string | undefined, neighbour: SourceLine | undefined) =>
    line !== undefined && /\w/.test(line) && !old.includes(line) && line === squeeze(neighbour?.text ?? "");
  const { lines } = range.source;
  return repeats(given[0], lines[range.first - 1]) || repeats(given.at(-1), lines[range.last + 1]);
}
