import stringWidth from "fast-string-width";
import { wrapAnsi } from "fast-wrap-ansi";

// `wrapAnsi` normalises its text to NFC, so a line that is cut or wrapped comes back in that form.

/** How many columns of a terminal the text takes. */
export function columnsOf(text: string): number {
  return stringWidth(text);
}

/** Shortens a line that is too wide, and ends it with `…`. */
export function truncate(line: string, width: number): string {
  return columnsOf(line) <= width ? line : `${firstColumns(line, width - 1)}…`;
}

/** The part of a line between two columns. A wide character that either one would split is left out. */
export function sliceColumns(line: string, from: number, to: number): string {
  const head = firstColumns(line, to);
  const skipped = firstColumns(head, from);
  return head.slice((columnsOf(skipped) < from ? firstColumns(head, from + 1) : skipped).length);
}

/** Breaks text at newlines and spaces, and inside a word that is too wide. An indented line keeps its spaces. */
export function wrapText(text: string, width: number): string[] {
  return text
    .split("\n")
    .flatMap((line) => wrapAnsi(line, width, { hard: true, trim: !line.startsWith(" ") }).split("\n"));
}

function firstColumns(line: string, width: number): string {
  if (width <= 0) return "";
  const [first = ""] = wrapAnsi(line, width, { wordWrap: false, trim: false }).split("\n", 1);
  return first;
}
