import { rulesOf, type SourceFile } from "@vetdiff/syntax";
import { isShort } from "../../kit/edits.js";
import { compact } from "../../kit/moved.js";

/** A block that runs on an error. */
export interface Handler {
  line: number;
  endLine: number;
  /** Where its header starts in its line. */
  column: number;
  /** Such as `catch (IOException e)`. */
  header: string;
  /** Its code, without comments. */
  body: string;
}

const MAX_LINES = 40;
const DOES_NOTHING = /^(?:pass|\.\.\.|nil|null|undefined|void0|\(\)|_=err|;)?;?$/;
const BRACED =
  /(?<![\w.$])catch\b\s*(?:\([^(){}]{0,200}\)\s*)?(?=\{)|\.catch\(\s*(?:async\s*)?(?:(?:\([^(){}]{0,80}\)|\w+)\s*=>|function\s*\w*\s*\([^(){}]{0,80}\))\s*|\bif\s[^{\n]{0,200}\berr\w*\s*!=\s*nil\s*(?=\{)|\bErr\(\w+\)\s*=>\s*|\bif let Err\(\w+\)\s*=[^{\n]{0,200}(?=\{)/g;

/** The handlers of a file, found in its code alone, so that it serves for fragments and other languages too. */
export function handlersIn({ code, path }: SourceFile): Handler[] {
  const indented = rulesOf(path).handlers?.header;
  return code.flatMap((text, index) => {
    if (!isShort(text) || !/catch|err|Err|except|rescue/.test(text)) return [];
    const following = code.slice(index, index + MAX_LINES).map((line) => line.slice(0, 1000));
    const found = indented ? byIndentation(following, indented) : byBraces(following.join("\n"), text.length);
    return found.map(({ header, body, lines, column }) => ({
      line: index + 1,
      endLine: index + 1 + lines,
      column,
      header: header.trim(),
      body,
    }));
  });
}

export function doesNothing({ body }: Handler): boolean {
  return DOES_NOTHING.test(compact(body));
}

type Found = { header: string; body: string; lines: number; column: number };

function byIndentation([first = "", ...rest]: string[], pattern: RegExp): Found[] {
  const [, indent, header = "", inline = ""] = pattern.exec(first) ?? [];
  if (indent === undefined) return [];
  const column = indent.length;
  if (inline.trim()) return [{ header, column, body: inline.replace(/;?\s*end\s*$/, ""), lines: 0 }];
  const end = rest.findIndex((line) => line.trim() !== "" && line.search(/\S/) <= indent.length);
  const block = rest.slice(0, end < 0 ? undefined : end);
  const lines = block.findLastIndex((line) => line.trim() !== "") + 1;
  // With neither a body nor an end, the fragment stops short.
  return lines === 0 && end < 0 ? [] : [{ header, column, body: block.join("\n"), lines }];
}

function byBraces(text: string, firstLineLength: number): Found[] {
  const found: Found[] = [];
  for (const match of text.matchAll(BRACED)) {
    if (match.index >= firstLineLength) break;
    const start = match.index + match[0].length;
    const end = endOf(text, start);
    if (end < 0) continue;
    const body = text.slice(start, end).replace(/^\{([\s\S]*)\}$/, "$1");
    found.push({
      header: match[0],
      column: match.index,
      body,
      lines: text.slice(0, end).split("\n").length - 1,
    });
  }
  return found;
}

/** The end of a block in braces, or else of an expression. */
function endOf(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text.charAt(at);
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character)) depth--;
    if (depth < 0 || (depth === 0 && character === ",")) return at;
    if (depth === 0 && character === "}" && text[start] === "{") return at + 1;
  }
  return -1;
}
