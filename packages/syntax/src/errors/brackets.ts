import { entryOf } from "../languages/table.js";
import type { SourceFile } from "../source-file.js";
import type { StructuralFault } from "./fault.js";
import { faultOnLine } from "./fault.js";

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const DIRECTIVE = /^\s*#\s*(\w*)(\s+0\b)?/;

/**
 * After an error the parser may take a string for code, and so may the patterns behind `guess`, so brackets count as
 * unbalanced only when both agree. Where a preprocessor chooses between branches, the first and the last are tried.
 */
export function bracketFault(source: SourceFile, guess: SourceFile): StructuralFault | null {
  const { preprocessor, singleLineStrings } = entryOf(source.path).errors ?? {};
  if (!preprocessor) {
    const fault = unbalanced(source.code);
    return fault && unbalanced(guess.code) && fault;
  }
  for (const branch of ["first", "last"] as const) {
    const guessed = oneBranch(guess.code, source.lines, branch);
    const fault = unbalanced(guessed) && unbalanced(oneBranch(source.code, source.lines, branch));
    const found = fault ?? (singleLineStrings && !source.text.includes('R"') ? openString(guessed) : null);
    if (found) return found;
  }
  return null;
}

function openString(code: readonly string[]): StructuralFault | null {
  const at = code.findIndex(
    (text, index) =>
      text.split('"').length % 2 === 0 && !/['\\]/.test(text) && !code[index - 1]?.includes("\\"),
  );
  return at < 0 ? null : faultOnLine("bracket", at + 1, "a string is never closed");
}

function unbalanced(code: readonly string[]): StructuralFault | null {
  const open: { sign: string; line: number; indent: number }[] = [];
  // A missing bracket shows only at the end of the file. The first pair whose indents differ is the likely place.
  let suspect: { line: number; endLine: number } | undefined;
  for (const [index, text] of code.entries()) {
    const [line, indent] = [index + 1, text.search(/\S/)];
    for (const { 0: sign, index: column } of text.matchAll(/[()[\]{}]/g)) {
      if (sign in CLOSERS) {
        open.push({ sign, line, indent });
        continue;
      }
      const last = open.pop();
      if (!last) return { ...faultOnLine("bracket", line, `a \`${sign}\` closes nothing`), ...suspect };
      if (CLOSERS[last.sign] !== sign) {
        const message = `a \`${sign}\` comes where \`${CLOSERS[last.sign]}\` is due`;
        return { kind: "bracket", line: last.line, endLine: line, message };
      }
      if (column === indent && indent !== last.indent && sign === "}")
        suspect ??= { line: last.line, endLine: line };
    }
  }
  const last = open.at(-1);
  if (!last) return null;
  const message = `a \`${last.sign}\` is never closed`;
  return { kind: "bracket", line: last.line, endLine: code.length, ...suspect, message };
}

/** Blanks the directives, whatever is under `#if 0`, and all but one branch of each `#if`. */
function oneBranch(code: readonly string[], lines: readonly string[], branch: "first" | "last"): string[] {
  const kept: string[] = [];
  const levels: { start: number; never: boolean; settled: boolean }[] = [];
  let continued = false;
  for (const [index, text] of code.entries()) {
    const directive: RegExpExecArray | null = continued ? null : DIRECTIVE.exec(text);
    kept.push(directive || continued ? "" : text);
    // A comment inside a macro may hide the backslash, or run on without one.
    const runsOn =
      lines[index]?.trimEnd().endsWith("\\") || /\/\*(?!.*\*\/)/.test(lines[index]?.slice(-200) ?? "");
    continued = (directive !== null || continued) && runsOn;
    const [, word = "", never] = directive ?? [];
    const level = levels.at(-1);
    if (word.startsWith("if"))
      levels.push({ start: kept.length, never: never !== undefined, settled: false });
    else if (level && /^(?:el|endif)/.test(word)) {
      if (level.never || level.settled || (branch === "last" && word !== "endif")) kept.fill("", level.start);
      else level.settled = true;
      Object.assign(level, { start: kept.length, never: false });
      if (word === "endif") levels.pop();
    }
  }
  return kept;
}
