import type { CheckFinding } from "@vetdiff/core";
import { type Code, lineAround, lineAt, type OffsetRange } from "./finder/code.js";
import type { Marker } from "./finder/model.js";

export function lineRangeOf(code: Code, { start, end }: OffsetRange): { line: number; endLine: number } {
  return { line: lineAt(code, start), endLine: lineAt(code, Math.max(start, end - 1)) };
}

export function overlaps(code: Code, span: OffsetRange, changed: ReadonlyMap<number, string>): boolean {
  const { line, endLine } = lineRangeOf(code, span);
  for (let each = line; each <= endLine; each++) if (changed.has(each)) return true;
  return false;
}

/** The marker's lines, and the same without it where taking it out leaves a working test. */
export function unmark(code: Code, marker: Marker): Pick<CheckFinding, "line" | "endLine" | "replacement"> {
  const lines = lineRangeOf(code, marker);
  const { start, end, owner } = marker;
  const written = code.masked.slice(start, end);
  let before = code.text.slice(lineAround(code, start).start, start);
  let after = code.text.slice(end, lineAround(code, end).end);
  const isBodiless =
    owner && !owner.named && !/=>|\bfunc|\bfn\b|\{|\bdo\b/.test(code.masked.slice(owner.at, owner.end));
  const isBranch = /\bif\b/.test(code.masked.substring(start - 40, start)) && owner && start > owner.body;
  if (start === end || isBodiless || isBranch || /^pytestmark *=\s*[[(]/.test(written)) return lines;
  if (owner?.at === start && /^(?:skip|pending|focus)$/.test(written))
    return { ...lines, replacement: `${before}it${after}` };
  if (before.endsWith("QUnit")) return { ...lines, replacement: `${before}.test${after}` };
  const isItem = /[,([{]$/.test(before.trimEnd().slice(-1)) || before.trim() === "";
  if (isItem && after.startsWith(",")) after = after.slice(1).trimStart();
  else if (before.trimEnd().endsWith(",") && /^\s*[)\]}]/.test(after)) before = before.trimEnd().slice(0, -1);
  else if (/^(?:\[\]|\(\))$/.test(before.slice(-1) + after.slice(0, 1)))
    [before, after] = [before.slice(0, -1), after.slice(1)];
  else if (/, ?\{ ?$/.test(before) && /^ ?\}/.test(after))
    [before, after] = [before.replace(/, ?\{ ?$/, ""), after.replace(/^ ?\}/, "")];
  else if (isItem && !written.startsWith("->")) after = after.replace(/^;? */, "");
  const rest = before + after;
  return { ...lines, replacement: /^(?:return ?)?;?$|^(?:\/\/|# )/.test(rest.trim()) ? "" : rest };
}
