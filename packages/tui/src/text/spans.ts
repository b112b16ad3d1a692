import { makeVisible } from "@vetdiff/core";
import stringWidth from "string-width";

// The terminal's own colours, which suit its background, be that dark or light.
const CODES = {
  bold: 1,
  dim: 2,
  reverse: 7,
  red: 31,
  green: 32,
  yellow: 33,
  blue: 34,
  magenta: 35,
  cyan: 36,
};
const NARROW = /^[ -~·…›✓✗–•\u2190-\u2193\u2500-\u259f]*$/;
const GRAPHEMES = new Intl.Segmenter();

export type Style = keyof typeof CODES;

/** Make one with `span` only, so that no text reaches the terminal unescaped. */
export interface Span {
  text: string;
  styles: readonly Style[];
}

export type Row = readonly Span[];

export function span(text: string, ...styles: Style[]): Span {
  if (NARROW.test(text)) return { text, styles };
  return { text: makeVisible(text).replaceAll("\n", "<U+000A>").replaceAll("\t", "<U+0009>"), styles };
}

/** Prose on one line. */
export function words(text: string, ...styles: Style[]): Span {
  return span(text.replace(/[ \t\r\n]+/g, " ").trim(), ...styles);
}

export function restyle(row: Row, ...styles: Style[]): Row {
  return row.map(({ text }) => ({ text, styles }));
}

function columnsOf(text: string): number {
  return NARROW.test(text) ? text.length : stringWidth(text);
}

export function widthOf(row: Row): number {
  return row.reduce((sum, { text }) => sum + columnsOf(text), 0);
}

/** Exactly `width` columns: padded, or cut with `…`. */
export function fit(row: Row, width: number): Row {
  const spare = width - widthOf(row);
  if (spare >= 0) return [...row, span(" ".repeat(spare))];
  return width > 0 ? [...slice(row, 0, width - 1), span("…", "dim")] : [];
}

/** One part at each end of a row. The left one gives way. */
export function spread(left: Row, right: Row, width: number): Row {
  const room = width - widthOf(right);
  return room > 0 ? [...fit(left, room), ...right] : fit(right, width);
}

/** Keeps the end, which says the most of a path and of text that is being typed. */
export function tail(row: Row, width: number): Row {
  const whole = widthOf(row);
  return whole <= width ? row : [span("…", "dim"), ...slice(row, whole - width + 1, whole)];
}

/** The columns from `from` up to `to`. Half of a wide character becomes a space. */
export function slice(row: Row, from: number, to: number): Row {
  const kept: Span[] = [];
  let at = 0;
  for (const { text, styles } of row) {
    if (at >= to) break;
    let part = "";
    if (NARROW.test(text)) {
      part = text.slice(Math.max(0, from - at), to - at);
      at += text.length;
    } else {
      for (const { segment } of GRAPHEMES.segment(text)) {
        const end = at + columnsOf(segment);
        part +=
          at >= from && end <= to ? segment : " ".repeat(Math.max(0, Math.min(end, to) - Math.max(at, from)));
        at = end;
        if (at >= to) break;
      }
    }
    if (part) kept.push({ text: part, styles });
  }
  return kept;
}

/** Breaks text at its newlines and spaces, and inside a word that is wider than a row. */
export function wrap(text: string, width: number, ...styles: Style[]): Row[] {
  const lines: string[] = [];
  for (const paragraph of makeVisible(text).replaceAll("\t", "    ").split("\n")) {
    let line = "";
    let used = 0;
    for (const word of paragraph.match(/ *[^ ]+/g) ?? []) {
      const pieces = columnsOf(word) > width ? Array.from(GRAPHEMES.segment(word), (g) => g.segment) : [word];
      for (let piece of pieces) {
        if (line && used + columnsOf(piece) > width) {
          lines.push(line);
          [line, used, piece] = ["", 0, piece.trimStart()];
        }
        line += piece;
        used += columnsOf(piece);
      }
    }
    lines.push(line);
  }
  return lines.map((line) => [span(line, ...styles)]);
}

export function encodeRow(row: Row, color: boolean): string {
  let encoded = "";
  let current = "";
  for (const { text, styles } of row) {
    if (!text) continue;
    const codes = styles.map((style) => (color || CODES[style] < 30 ? `\x1b[${CODES[style]}m` : "")).join("");
    if (codes !== current) encoded += (current && "\x1b[0m") + codes;
    current = codes;
    encoded += text;
  }
  return current ? `${encoded}\x1b[0m` : encoded;
}
