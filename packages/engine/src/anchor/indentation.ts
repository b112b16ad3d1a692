import { withoutCr } from "@vetdiff/utils";
import { type LineRange, linesAt } from "./source.js";

const OPENS_BLOCK = /(?:[:{([]|\b(?:do|then))\s*(?:(?:#|\/\/).*)?$/;
const STRING_DELIMITERS = [/"""/g, /'''/g, /`/g];
const HEREDOC = /<<[-~]?["']?[A-Z]/;

/**
 * Indents a model's replacement like the lines that it replaces, in the file's tabs or spaces. Null when that cannot
 * be done safely. Models drop the indentation of every line, or of the first line alone. For `····go()`:
 *
 *     if x:⏎····go()          every line is moved right
 *     if x:⏎········go()      only the first is
 *     ····if x:⏎go()          null, since the second line would leave the block
 */
export function fitIndentation(replacement: string, range: LineRange, quote: string): string | null {
  const old = linesAt(range)
    .map(({ text }) => withoutCr(text))
    .filter(hasCode);
  const given = replacement.replace(/^(?:[ \t]*\n)+/, "").split("\n");
  if (!given.some(hasCode) || old.length === 0) return replacement;
  const isQuotedExactly = indentOf(quote.replace(/^\n+/, "")) === indentOf(old[0]);
  // The indentation itself may be the fault, as with a `return` inside a loop.
  const onlyMoves = isQuotedExactly && trimmed(given) === trimmed(old);

  const step = stepOf(range.source.lines.map(({ text }) => text));
  const converted = inStyleOf(step, given);
  const lines = converted && (onlyMoves ? converted : aligned(converted, old, step, isQuotedExactly));
  if (!lines) return null;
  // Moving the lines of a string would change its value.
  if (lines.some((line, at) => at > 0 && line !== given[at]) && hasMultilineString(given)) return null;
  const floor = Math.min(...[...old, lines[0]].map(depthOf));
  const leavesBlock = lines.some((line) => hasCode(line) && depthOf(line) < floor);
  return leavesBlock && !onlyMoves && !hasMultilineString(given) ? null : lines.join("\n");
}

/** Starts the lines where the old ones start. */
function aligned(lines: string[], old: string[], step: string, isQuotedExactly: boolean): string[] | null {
  const [head = "", ...rest] = lines;
  const [indent, given] = [indentOf(old[0]), indentOf(head)];
  if (given === indent) return lines;
  // The quote has the right indentation and the replacement has another. That may be intended or a miscount.
  if (isQuotedExactly && given !== "") return null;
  const below = rest.filter(hasCode);
  const secondDepth = indent.length + (OPENS_BLOCK.test(head) ? Math.max(1, step.length) : 0);
  const floor = Math.min(...old.map(depthOf));
  const continuesAsBefore =
    !OPENS_BLOCK.test(head) && old.length > 1 && depthOf(below[0]) === depthOf(old[1]);
  const isRestInPlace =
    given === "" &&
    (depthOf(below[0]) >= secondDepth || continuesAsBefore) &&
    below.every((line) => depthOf(line) >= floor);
  if (isRestInPlace) return [indent + head, ...rest];
  if (below.some((line) => !line.startsWith(given))) return null;
  return lines.map((line) => (hasCode(line) ? indent + line.slice(given.length) : line));
}

/** Turns spaces into the file's tabs, or tabs into its spaces. Null when the spaces make no whole levels. */
function inStyleOf(step: string, lines: string[]): string[] | null {
  const foreign = step === "\t" ? " " : "\t";
  const indented = lines.filter((line) => hasCode(line) && line.startsWith(foreign));
  if (step === "" || indented.length === 0) return lines;
  const width =
    step === "\t" ? [4, 2].find((size) => indented.every((line) => depthOf(line) % size === 0)) : 1;
  if (!width) return null;
  return lines.map((line) =>
    indented.includes(line) ? step.repeat(depthOf(line) / width) + line.trimStart() : line,
  );
}

/** One level of the file's indentation: what most often is added after a line that opens a block. */
function stepOf(lines: readonly string[]): string {
  const code = lines.filter(hasCode);
  const counts = new Map<string, number>();
  for (const [at, line] of code.entries()) {
    const added = indentOf(code[at + 1]).slice(depthOf(line));
    if (added !== "" && OPENS_BLOCK.test(line.slice(-200))) counts.set(added, (counts.get(added) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "";
}

function hasMultilineString(lines: readonly string[]): boolean {
  return lines.some(
    (line) =>
      HEREDOC.test(line) || STRING_DELIMITERS.some((mark) => (line.match(mark)?.length ?? 0) % 2 === 1),
  );
}

function trimmed(lines: readonly string[]): string {
  return lines
    .filter(hasCode)
    .map((line) => line.trim())
    .join("\n");
}

function hasCode(line: string): boolean {
  return line.trim() !== "";
}

function indentOf(line = ""): string {
  return /^[ \t]*/.exec(line)?.[0] ?? "";
}

function depthOf(line?: string): number {
  return indentOf(line).length;
}
