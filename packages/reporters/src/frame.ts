import { type Issue, makeVisible, type NumberedLine } from "@vetdiff/core";

const MAX_ROWS = 16;
const LEADING_ROWS = 10;
const TRAILING_ROWS = 5;

/** A line of code that is safe to print, or a count of lines that were left out. */
export type FrameRow = { number: string; marked: boolean; code: string } | { hidden: number };

/** The code that an issue carries with it, as unchanged lines of its side. */
export function frameLines({ frame, side }: Issue): NumberedLine[] {
  return (frame?.lines ?? []).map((text, at) => {
    return { kind: "context", text, old: null, new: null, [side]: (frame?.line_start ?? 1) + at };
  });
}

/** Whether a line of the issue's file is one of those that the issue is about. */
export function isIssueLine({ side, line_start, line_end }: Issue, line: NumberedLine): boolean {
  const number = line[side];
  return number !== null && line_start !== null && number >= line_start && number <= (line_end ?? line_start);
}

/** The rows of an issue's code frame, with numbers padded to one width and shared indentation removed. */
export function frameRows(issue: Issue): FrameRow[] {
  const all = frameLines(issue);
  const matters = (line: NumberedLine) => isIssueLine(issue, line) || line.text.trim() !== "";
  const lines = all.slice(Math.max(0, all.findIndex(matters)), all.findLastIndex(matters) + 1);
  const hidden = lines.length > MAX_ROWS ? lines.length - LEADING_ROWS - TRAILING_ROWS : 0;
  const shown = lines.toSpliced(LEADING_ROWS, hidden).map((line) => ({ line, code: codeLine(line.text) }));
  const indent = Math.min(...shown.map(({ code }) => code.search(/\S/)).filter((column) => column >= 0));
  const digits = String(shown.at(-1)?.line[issue.side]).length;
  const rows: FrameRow[] = shown.map(({ line, code }) => ({
    number: String(line[issue.side]).padStart(digits),
    marked: isIssueLine(issue, line),
    code: code.slice(indent),
  }));
  return hidden ? rows.toSpliced(LEADING_ROWS, 0, { hidden }) : rows;
}

/** One line of code, safe to print. Callers clip it further, so a huge line is cut before any work. */
export function codeLine(text: string): string {
  return makeVisible(text.slice(0, 2000)).replaceAll("\n", "<U+000A>").replaceAll("\t", "    ");
}
