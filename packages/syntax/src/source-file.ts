import { lineCounter, memoize } from "@vetdiff/utils";
import { entryOf, type Language } from "./languages/table.js";
import { lazyFields } from "./lazy-fields.js";
import { guessMaskedRanges, type MaskedRange, maskedRangesOf } from "./masking.js";
import type { SyntaxNode } from "./tree/node.js";

/** A source file, with its code told apart from its comments and strings. Line `n` is at index `n - 1`. */
export interface SourceFile {
  readonly path: string;
  readonly text: string;
  readonly language: Language | null;
  /** Null without a grammar, or when the file was not parsed. Comments and strings are then guessed. */
  readonly root: SyntaxNode | null;
  /** Why a file that has a grammar was not parsed. */
  readonly skipped: string | null;
  /** Without their line endings. */
  readonly lines: readonly string[];
  /** The same lines with comments and the insides of strings turned to spaces. A document's are all blank. */
  readonly code: readonly string[];
  readonly comments: readonly Comment[];
}

export interface Comment {
  /** With its delimiters. */
  text: string;
  line: number;
  endLine: number;
}

export function createSourceFile(
  parsed: Pick<SourceFile, "path" | "text" | "language" | "root" | "skipped">,
): SourceFile {
  const { path, text, root } = parsed;
  const ranges = memoize<void, MaskedRange[]>(() =>
    root && !entryOf(path).errors?.unreliable ? maskedRangesOf(root) : guessMaskedRanges(path, text),
  );
  const fields = lazyFields({
    lines: () => text.split(/\r?\n/),
    code: () => blank(text, ranges()).split(/\r?\n/),
    comments: () => commentsIn(text, ranges()),
  });
  return Object.assign(fields, parsed);
}

function blank(text: string, ranges: readonly MaskedRange[]): string {
  let result = "";
  for (const { start, end } of ranges) {
    if (end <= result.length) continue;
    result += text.slice(result.length, start);
    result += text.slice(result.length, end).replace(/[^\r\n]+/g, (run) => " ".repeat(run.length));
  }
  return result + text.slice(result.length);
}

function commentsIn(text: string, ranges: readonly MaskedRange[]): Comment[] {
  const rowAt = lineCounter(text);
  return ranges
    .filter(({ comment }) => comment)
    .map(({ start, end }) => {
      const written = text.slice(start, end).trimEnd();
      return { text: written, line: rowAt(start) + 1, endLine: rowAt(start + written.length) + 1 };
    });
}
