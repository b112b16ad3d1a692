import type { SourceFile, TestRules } from "@vetdiff/syntax";
import { firstIndexWhere } from "@vetdiff/utils";

/** Offsets into a file; `end` is exclusive. */
export interface OffsetRange {
  start: number;
  end: number;
}

/** A file as one string with its brackets matched, so that one finder serves every language and a bare patch. */
export interface Code {
  path: string;
  rules: TestRules;
  text: string;
  /** The same with comments and the insides of strings blank. */
  masked: string;
  /** For each bracket the offset of its partner, and otherwise -1. */
  partner: Int32Array;
  /** For each offset the innermost bracket that is open there, or -1. */
  enclosing: Int32Array;
  /** Where each line starts. */
  starts: number[];
}

export const MAX_LINE = 2000;
const MAX_SPAN = 20_000;
const OPENERS: Record<string, string> = { ")": "(", "]": "[", "}": "{" };

export function codeOf(source: SourceFile, rules: TestRules): Code {
  const starts: number[] = [];
  let offset = 0;
  let disabled = 0;
  const lines = source.lines.map((line, index) => {
    starts.push(offset);
    offset += line.length + 1;
    const code = line.length > MAX_LINE ? "" : (source.code[index] ?? "");
    if (rules.style === "macros") disabled = disabledDepth(code, disabled);
    return (disabled > 0 ? "" : code).padEnd(line.length);
  });
  const masked = lines.join("\n");
  return { path: source.path, rules, text: source.lines.join("\n"), masked, starts, ...brackets(masked) };
}

export function lineAt({ starts }: Code, offset: number): number {
  return Math.max(
    1,
    firstIndexWhere(starts, (start) => start > offset),
  );
}

export function lineAround(code: Code, offset: number): OffsetRange {
  const line = lineAt(code, offset);
  return { start: code.starts[line - 1] ?? 0, end: (code.starts[line] ?? code.text.length + 1) - 1 };
}

/** The offset of the first code at or after this one. */
export function next({ masked }: Code, offset: number): number {
  let at = offset;
  while (masked.charCodeAt(at) <= 32) at++;
  return at;
}

/** The offset of the last code before this one, or -1. */
export function previous({ masked }: Code, offset: number): number {
  let at = offset - 1;
  while (masked.charCodeAt(at) <= 32) at--;
  return at;
}

/** The offset after the character here, or after the whole group if it opens one. */
export function past(code: Code, offset: number): number {
  return Math.max(offset, code.partner[offset] ?? -1) + 1;
}

/** The parts of a span between its outermost commas. */
export function split(code: Code, { start, end }: OffsetRange): OffsetRange[] {
  const parts: OffsetRange[] = [];
  let from = start;
  for (let at = start; at <= end; at = past(code, at)) {
    if (at < end && code.masked[at] !== ",") continue;
    const part = { start: next(code, from), end: previous(code, at) + 1 };
    if (part.start < part.end) parts.push(part);
    from = at + 1;
  }
  return parts;
}

export function argumentsAt(code: Code, open: number): OffsetRange[] {
  const close = code.partner[open] ?? -1;
  return split(code, { start: open + 1, end: close > open ? close : lineAround(code, open).end });
}

/** Clipped, so that deeply nested spans cost bounded time. */
export function codeAt(code: Code, { start, end }: OffsetRange): string {
  return code.text.slice(start, Math.min(end, start + MAX_SPAN));
}

export function maskedOf(code: Code, { start, end }: OffsetRange): string {
  return code.masked.slice(start, Math.min(end, start + MAX_SPAN));
}

export function ahead(code: Code, offset: number, pattern: RegExp): RegExpExecArray | null {
  return pattern.exec(code.masked.slice(offset, offset + 300));
}

/** How many `#if` levels deep this line lies in an `#if 0`. */
function disabledDepth(line: string, depth: number): number {
  if (depth === 0) return /^\s*#\s*if\s+(?:0|false)\s*$/.test(line) ? 1 : 0;
  if (/^\s*#\s*if/.test(line)) return depth + 1;
  return /^\s*#\s*endif/.test(line) || (depth === 1 && /^\s*#\s*el/.test(line)) ? depth - 1 : depth;
}

function brackets(masked: string): Pick<Code, "partner" | "enclosing"> {
  const partner = new Int32Array(masked.length).fill(-1);
  const enclosing = new Int32Array(masked.length + 1).fill(-1);
  const open: number[] = [];
  let from = 0;
  for (const { 0: bracket, index } of masked.matchAll(/[()[\]{}]/g)) {
    const top = open.at(-1) ?? -1;
    enclosing.fill(top, from, index + 1);
    from = index + 1;
    if (!OPENERS[bracket]) open.push(index);
    else if (masked[top] === OPENERS[bracket]) {
      open.pop();
      partner[top] = index;
      partner[index] = top;
    }
  }
  enclosing.fill(open.at(-1) ?? -1, from);
  return { partner, enclosing };
}
