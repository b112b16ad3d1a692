import { type Code, lineAround, lineAt, maskedOf, next, past, previous } from "./code.js";

const MAX_BLOCK_LINES = 20_000;

export function indentAt(code: Code, offset: number): number {
  const { start } = lineAround(code, offset);
  return next(code, start) - start;
}

/** The end of the block that the line at this offset opens, by its indentation. */
export function indentedEnd(code: Code, offset: number): number {
  const indent = indentAt(code, offset);
  const first = lineAt(code, offset);
  for (const start of code.starts.slice(first, first + MAX_BLOCK_LINES)) {
    const head = code.masked.slice(start, start + indent + 8).split("\n", 1)[0] ?? "";
    const column = head.search(/\S/);
    if (column < 0 || column > indent) continue;
    if (/^\s*(?:end\b|\})/.test(head) && code.rules.blocks !== "indentation")
      return lineAround(code, start).end;
    // The rest of a string, of a here document or of a list of parameters may stand further left.
    const continues =
      /^\s*(?:["'`){]|rescue|ensure)/.test(head) ||
      (code.rules.blocks === "end" && (column < indent || /^\s*[A-Z_]{2}/.test(head))) ||
      (code.rules.blocks === "indentation" && (code.enclosing[start] ?? -1) > offset);
    if (!continues) return previous(code, start) + 1;
  }
  return previous(code, code.masked.length) + 1;
}

/** The end of a bracketed group. In a patch the closing bracket may be out of sight. */
export function groupEnd(code: Code, open: number): number {
  return (code.partner[open] ?? -1) > open ? past(code, open) : indentedEnd(code, open);
}

/** The end of the line, or of the last line that its brackets and leading dots reach. */
export function statementEnd(code: Code, offset: number): number {
  const limit = Math.min(code.masked.length, offset + 20_000);
  let at = offset;
  for (; at < limit; at = past(code, at)) {
    const character = code.masked[at] ?? "";
    if (";)]}".includes(character)) break;
    if (character !== "\n") continue;
    const runsOn = /[,\\.]/.test(code.masked[previous(code, at)] ?? "");
    if (!runsOn && !/^(?:\.|->)/.test(code.masked.substr(next(code, at), 2))) break;
    at = next(code, at) - 1;
  }
  return previous(code, at) + 1;
}

/** Where the annotations above the line at this offset begin. */
export function annotationsStart(code: Code, offset: number): number {
  const sign = code.rules.annotationStart ?? /^\s*(?:@|#\[)/;
  let { start } = lineAround(code, offset);
  for (let count = 0; count < 200; count++) {
    const last = previous(code, start);
    if (last < 0 || /[;{}:]/.test(code.masked[last] ?? "")) break;
    const opener = code.partner[last] ?? -1;
    const line = lineAround(code, opener >= 0 && opener < last ? opener : last);
    if (!sign.test(maskedOf(code, line))) break;
    start = line.start;
  }
  return next(code, start);
}
