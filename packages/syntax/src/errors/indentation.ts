import type { SyntaxFault } from "./fault.js";

/** Python's rules of indentation, on lines whose comments and strings are blank. */
export function indentationFault(code: readonly string[]): SyntaxFault | null {
  const levels = [""];
  const open: string[] = [];
  let [previous, ending] = [0, ""];
  const fault = (line: number, message: string): SyntaxFault => ({
    kind: "indentation",
    line,
    endLine: line,
    message,
  });
  for (const [index, text] of code.entries()) {
    const trimmed = text.trim();
    if (!trimmed) continue;
    if (open.length === 0 && ending !== "\\" && trimmed !== "\\") {
      const indent = /^[\ufeff\f]*([ \t]*)/.exec(text)?.[1] ?? "";
      const problem = step(levels, indent, ending === ":");
      if (problem) return fault(index + 1, problem);
    } else if (trimmed === "\\") continue;
    track(trimmed, open);
    [previous, ending] = [index + 1, trimmed.slice(-1)];
  }
  return open.length === 0 && ending === ":" ? fault(previous, "a block has no body") : null;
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
