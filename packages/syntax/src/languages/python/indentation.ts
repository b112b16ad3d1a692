import type { StructuralFault } from "../../errors/fault.js";
import { faultOnLine } from "../../errors/fault.js";

const BLOCK_HEADER = /^\s*(?:async |def |class |if |elif |else\b|for |while |try\b|except\b|finally\b|with )/;
const HANDLER = /^(?:except|finally)\b/;
const NO_HANDLER = "a `try` has no `except` or `finally`";
// `from a import *` and `1.` are complete.
const ENDS_IN_OPERATOR = /(?:[-+/%=<>|&^@~]|(?<!import\s{0,9})\*|[A-Za-z_)\]]\.|\b(?:and|or|not|in|is))$/;

/** Python's rules of lines and indentation, which its grammar does not enforce, on lines whose comments and strings are blank. */
export function indentationFault(code: readonly string[]): StructuralFault | null {
  const levels = [""];
  const open: string[] = [];
  const tries: { line: number; depth: number }[] = [];
  let [previous, ending, statement] = [0, "", ""];
  const fault = (line: number, message: string) => faultOnLine("indentation", line, message);
  for (const [index, text] of code.entries()) {
    const trimmed = text.trim();
    if (!trimmed) continue;
    if (open.length === 0 && ending !== "\\" && trimmed !== "\\") {
      const indent = /^[\ufeff\f]*([ \t]*)/.exec(text)?.[1] ?? "";
      const problem = step(levels, indent, ending === ":");
      if (problem && BLOCK_HEADER.test(statement) && !statement.includes(":") && ending !== ":")
        return fault(previous, "a `:` is missing");
      if (problem) return fault(index + 1, problem);
      const unhandled = tries.findLast(({ depth }) => depth >= levels.length);
      if (unhandled && (unhandled.depth > levels.length || !HANDLER.test(trimmed)))
        return fault(unhandled.line, NO_HANDLER);
      if (unhandled) tries.pop();
      if (/^try\s*:/.test(trimmed)) tries.push({ line: index + 1, depth: levels.length });
      statement = trimmed;
    } else if (trimmed === "\\") continue;
    track(trimmed, open);
    if (open.length === 0 && ENDS_IN_OPERATOR.test(trimmed.slice(-20)))
      return fault(index + 1, "a line ends in the middle of an expression");
    [previous, ending] = [index + 1, trimmed.slice(-1)];
  }
  if (open.length > 0) return null;
  if (ending === ":") return fault(previous, "a block has no body");
  return tries[0] ? fault(tries[0].line, NO_HANDLER) : null;
}

/** Moves to a statement's level. Python measures it twice, with tabs of 8 and of 1, and the two must agree. */
function step(levels: string[], indent: string, opensBlock: boolean): string | null {
  const compare = () => Math.sign(widthOf(indent) - widthOf(levels.at(-1) ?? ""));
  const mixed = () => compare() !== Math.sign(indent.length - (levels.at(-1)?.length ?? 0));
  if (mixed()) return "tabs and spaces are mixed";
  if (compare() > 0) {
    levels.push(indent);
    return opensBlock ? null : "a line is indented with no block to enter";
  }
  if (opensBlock) return "a block has no indented body";
  while (compare() < 0) levels.pop();
  return compare() > 0 || mixed() ? "a line's indentation matches no outer block" : null;
}

function widthOf(indent: string): number {
  let width = 0;
  for (const character of indent) width += character === "\t" ? 8 - (width % 8) : 1;
  return width;
}

/** Keeps the stack of brackets and quotes that are open, inside which a line break ends no statement. */
function track(text: string, open: string[]) {
  const signs = /[()[\]{}]|"""|'''|["']/g;
  for (let match = signs.exec(text); match; match = signs.exec(text)) {
    const [sign] = match;
    const last = open.at(-1);
    if (last && /["']/.test(last) && sign.startsWith(last)) {
      signs.lastIndex = match.index + last.length;
      open.pop();
    } else if (/[)\]}]/.test(sign)) {
      // A quote may be the fill character of a format, and then nothing closes it.
      while (/["']/.test(open.pop() ?? ""));
    } else open.push(sign);
  }
}
