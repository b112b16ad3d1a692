import type { SourceFile } from "@vetdiff/syntax";
import type { Handler } from "./handlers.js";

/** The code whose errors a handler takes. */
export interface Guarded {
  /** Empty when it cannot be told. */
  code: string;
  /** What stands before it, and the line on which that ends. */
  lead: string;
  line: number;
}

const MAX_LINES = 30;
const MAX_COLUMNS = 300;

export function guardedBy({ code }: SourceFile, { line, column, header }: Handler): Guarded {
  const above = code.slice(Math.max(0, line - 1 - MAX_LINES), line - 1).map(clip);
  const text = [...above, code[line - 1]?.slice(0, column) ?? ""].join("\n");
  const from = (start: number): Guarded => ({
    code: text.slice(start),
    lead: text.slice(Math.max(0, start - MAX_COLUMNS), start).trimEnd(),
    line: line + 1 - text.slice(start).split("\n").length,
  });
  if (header.startsWith(".catch")) return from(chainStart(text));
  if (header.startsWith("catch")) {
    const block = from(groupStart(text, text.trimEnd().length));
    return block.lead.endsWith("try") ? block : from(text.length);
  }
  // Go and Rust make the call in the header.
  if (!/^(?:except|rescue)\b/.test(header)) return { code: header.replace(/\bErr\(/, "("), lead: "", line };
  const opening = above.findLastIndex((each) => each.trim() !== "" && each.search(/\S/) <= column);
  const isBlock = /^\s*(?:try:|begin|def .*)\s*$/.test(above[opening] ?? "");
  return from(isBlock ? above.slice(0, opening + 1).join("\n").length : text.length);
}

/** The code before a `rescue nil`, or under a `with suppress(…):`. */
export function suppressedBy({ code }: SourceFile, line: number): string {
  const [first = "", ...rest] = code.slice(line - 1, line + MAX_LINES).map(clip);
  if (/\srescue\s+nil\b/.test(first)) return first.slice(0, first.lastIndexOf("rescue"));
  const end = rest.findIndex((each) => each.trim() !== "" && each.search(/\S/) <= first.search(/\S/));
  return [first.slice(first.indexOf(":") + 1), ...rest.slice(0, end < 0 ? undefined : end)].join("\n");
}

/** Where the chain of members and calls that ends the text begins. */
function chainStart(text: string): number {
  let start = text.trimEnd().length;
  while (start > 0) {
    const last = text.charAt(start - 1);
    if (last === ")" || last === "]") start = groupStart(text, start);
    else if (last === ">" && text[start] === "(" && text[start - 2] !== "=")
      start = Math.max(0, text.lastIndexOf("<", start));
    else if (/[\w$#.]/.test(last) || (/[?!]/.test(last) && text[start] === ".")) start--;
    else if (/\s/.test(last) && /[.?]/.test(text.charAt(start)))
      start = text.slice(0, start).trimEnd().length;
    else break;
  }
  return start;
}

/** The offset of the bracket that the one before `end` closes, or 0 when it is out of sight. */
function groupStart(text: string, end: number): number {
  let depth = 0;
  for (let at = end - 1; at > 0; at--) {
    if (")]}".includes(text.charAt(at))) depth++;
    else if ("([{".includes(text.charAt(at))) depth--;
    if (depth <= 0) return at;
  }
  return 0;
}

function clip(line: string): string {
  return line.slice(0, MAX_COLUMNS);
}
