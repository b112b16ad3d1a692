import { entryOf } from "../languages/table.js";
import type { SourceFile } from "../source-file.js";
import type { SyntaxNode } from "../tree/node.js";

const KEYWORDS =
  `async await class const def elif else except export extends for from func function import interface
  lambda let package private public raise return static struct switch throw var void while with yield`.split(
    /\s+/,
  );
const MAX_LINE = 400;

/**
 * Whether a parse error may be about syntax that is newer than its grammar.
 *
 * Languages grow by new keywords, and an older grammar takes a new keyword for a name. So new syntax shows as a
 * word that stands before other code and is not otherwise a name in the file: `lazy import a`, `safe fn a()`,
 * `value class A`. A typo does not look like that: `f(a b)` has two names, `retrun a` a misspelt keyword, and
 * `a = ;` no word at all. Nor does another language's keyword, such as `throw` in Python.
 */
export function mayBeNewSyntax(source: SourceFile, error: SyntaxNode): boolean {
  const { code, root } = source;
  const foreign = entryOf(source.path).errors?.foreignKeywords?.split(" ") ?? [];
  const { row, column } = error.startPosition;
  const line = code[row]?.slice(0, MAX_LINE) ?? "";
  const isName = (at: number) =>
    /identifier|^name$/.test(root?.descendantForPosition({ row, column: at }).type ?? "");
  const words = [...line.matchAll(/(?<![\w$.@])[a-z]{2,}(?= +[\w$*{])/g)].filter(({ index }) =>
    isName(index),
  );
  // Several such words are a sentence.
  if (words.length > 2) return false;
  const end = error.endPosition.row > row ? line.length : error.endPosition.column;
  const unknown = words
    .filter(
      ({ 0: word, index }) =>
        index <= end + 1 && !/\S\s+\S+\s+\S/.test(line.slice(index + word.length, column)),
    )
    .map(([word]) => word)
    .filter((word) => !isUsedAsName(code, word));
  return unknown.length > 0 && !unknown.some((word) => foreign.includes(word) || isMisspelt(word));
}

/** Whether it is a keyword with its letters swapped, or with one letter more or less. */
function isMisspelt(word: string): boolean {
  const sorted = (text: string) => [...text].sort().join("");
  const isOneLonger = (long: string, short: string) =>
    [...long].some((_, at) => long.slice(0, at) + long.slice(at + 1) === short);
  return KEYWORDS.some(
    (keyword) =>
      keyword !== word &&
      (sorted(keyword) === sorted(word) || isOneLonger(word, keyword) || isOneLonger(keyword, word)),
  );
}

/** Whether the word is somewhere assigned, called or passed on. */
function isUsedAsName(code: readonly string[], word: string): boolean {
  const use = new RegExp(`(?<![\\w$.])${word}(?: ?[=,;:)]|[.([]|$)`);
  return code.some((line) => line.includes(word) && use.test(line));
}
