import { makeVisible } from "@vetdiff/core";
import { columnsOf, oneLine, sliceColumns, visibleLine, wrapText } from "@vetdiff/reporters";

/** The colours are the terminal's own, which suit its background, be that dark or light. */
export type TextStyle = "bold" | "dim" | "inverse" | "red" | "green" | "yellow" | "blue" | "magenta" | "cyan";

/** Make one with `span` only, so that no text reaches the terminal unescaped. */
export interface Span {
  text: string;
  width: number;
  styles: readonly TextStyle[];
}

export type Row = readonly Span[];

export function span(raw: string, ...styles: TextStyle[]): Span {
  const text = visibleLine(raw);
  return { text, width: columnsOf(text), styles };
}

/** Prose on one line. */
export function words(text: string, ...styles: TextStyle[]): Span {
  return span(oneLine(text), ...styles);
}

export function wrap(text: string, width: number, ...styles: TextStyle[]): Row[] {
  return wrapText(makeVisible(text).replaceAll("\t", "    "), width).map((line) => [span(line, ...styles)]);
}

export function indent(rows: Row[]): Row[] {
  return rows.map((row) => [span(" "), ...row]);
}

export function restyle(row: Row, ...styles: TextStyle[]): Row {
  return row.map((part) => ({ ...part, styles }));
}

export function widthOf(row: Row): number {
  return row.reduce((sum, { width }) => sum + width, 0);
}

/** Exactly `width` columns: padded, or cut with `…`. */
export function fit(row: Row, width: number): Row {
  if (width <= 0) return [];
  const shown = widthOf(row) <= width ? row : [...slice(row, 0, width - 1), span("…", "dim")];
  return [...shown, span(" ".repeat(Math.max(0, width - widthOf(shown))))];
}

/** One part at each end of a row. The left one is cut if both do not fit. */
export function spread(left: Row, right: Row, width: number): Row {
  const room = width - widthOf(right);
  return room > 0 ? [...fit(left, room), ...right] : fit(right, width);
}

/** Cuts the start of a row that is too wide. The end matters most in a path, and in text that is being typed. */
export function tail(row: Row, width: number): Row {
  const whole = widthOf(row);
  return whole <= width ? row : [span("…", "dim"), ...slice(row, whole - width + 1, whole)];
}

/** The columns from `from` up to `to`. */
export function slice(row: Row, from: number, to: number): Row {
  let end = 0;
  return row.flatMap((part) => {
    const start = end;
    end += part.width;
    if (start >= from && end <= to) return part;
    if (end <= from || start >= to) return [];
    return span(sliceColumns(part.text, from - start, to - start), ...part.styles);
  });
}
