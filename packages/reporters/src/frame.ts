import { type Issue, makeVisible } from "@vetdiff/core";

const MAX_ROWS = 16;
const LEADING_ROWS = 10;
const TRAILING_ROWS = 5;

/** A line of code that is safe to print, or a count of lines that were left out. */
export type FrameRow = { number: string; marked: boolean; code: string } | { hidden: number };

/** The rows of an issue's code frame, with numbers padded to one width and shared indentation removed. */
export function frameRows({ frame, line_start, line_end }: Issue): FrameRow[] {
  if (!frame) return [];
  const isMarked = (line: number) =>
    line_start !== null && line >= line_start && line <= (line_end ?? line_start);
  const all = frame.lines.map((text, index) => ({ text, line: frame.line_start + index }));
  const matters = ({ text, line }: (typeof all)[number]) => isMarked(line) || text.trim() !== "";
  const lines = all.slice(Math.max(0, all.findIndex(matters)), all.findLastIndex(matters) + 1);
  const hidden = lines.length > MAX_ROWS ? lines.length - LEADING_ROWS - TRAILING_ROWS : 0;
  const shown = lines
    .toSpliced(LEADING_ROWS, hidden)
    .map(({ text, line }) => ({ line, code: codeLine(text) }));
  const indent = Math.min(...shown.map(({ code }) => code.search(/\S/)).filter((column) => column >= 0));
  const digits = String(shown.at(-1)?.line).length;
  const rows: FrameRow[] = shown.map(({ line, code }) => ({
    number: String(line).padStart(digits),
    marked: isMarked(line),
    code: code.slice(indent),
  }));
  return hidden ? rows.toSpliced(LEADING_ROWS, 0, { hidden }) : rows;
}

/** One line of code, safe to print. Callers clip it further, so a huge line is cut before any work. */
export function codeLine(text: string): string {
  return makeVisible(text.slice(0, 2000)).replaceAll("\n", "<U+000A>").replaceAll("\t", "    ");
}
