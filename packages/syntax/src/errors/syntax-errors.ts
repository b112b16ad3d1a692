import { createSourceFile, type SourceFile } from "../source-file.js";
import { bracketFault, strayEnd } from "./brackets.js";
import { earlyErrors } from "./early-errors.js";
import type { StructuralFault, SyntaxFault } from "./fault.js";
import { isOtherLanguage } from "./gaps.js";
import { grammarFault } from "./grammar-fault.js";
import { indentationFault } from "./indentation.js";

export type { SyntaxFault };

const FENCE = /^\s*```/;

/**
 * The first fault of each kind, the surest first. Valid code that the grammar is known to reject gives none, nor
 * does a file with no `root`.
 */
export function syntaxErrorsIn(source: SourceFile): SyntaxFault[] {
  return syntaxErrorsAdded(null, source);
}

/** The faults that an edit brought. `before` is null for a new file. */
export function syntaxErrorsAdded(before: SourceFile | null, after: SourceFile): SyntaxFault[] {
  if (!isJudged(after) || (before && !isJudged(before))) return [];
  const structural = structuralFaults(after);
  const known = before && structural.length > 0 ? structuralFaults(before).map(({ kind }) => kind) : [];
  // Only some choices of a preprocessor's branches are tried, which proves little unless they balanced before.
  const certain = before !== null || !/^[ \t]*#[ \t]*else\b/m.test(after.text);
  const added = structural
    .filter(({ kind }) => !known.includes(kind))
    .map((fault) => ({ ...fault, certain }));
  const grammar = grammarFault(after, before);
  return [...added, ...(grammar ? [grammar] : []), ...firstEarlyError(before, after)];
}

function firstEarlyError(before: SourceFile | null, after: SourceFile): SyntaxFault[] {
  const faults = earlyErrors(after, before === null);
  if (faults.length === 0 || before?.root?.hasError) return [];
  const known = before ? earlyErrors(before, false).map(({ message }) => message) : [];
  return faults.filter(({ message }) => !known.includes(message)).slice(0, 1);
}

function isJudged(source: SourceFile): boolean {
  return source.root !== null && !isOtherLanguage(source);
}

function structuralFaults(source: SourceFile): StructuralFault[] {
  const { path, text, language, root } = source;
  const guess = createSourceFile({ path, text, language, root: null, skipped: null });
  const bracket = root?.hasError ? bracketFault(source, guess) : strayEnd(source);
  const indentation = language === "python" && !bracket ? indentationFault(source.code) : null;
  return [fenceFault(source, guess), bracket, indentation].filter((fault) => fault !== null);
}

/** JavaScript and Ruby read the fences of a pasted answer as strings, so their grammars do not complain. */
function fenceFault(source: SourceFile, guess: SourceFile): StructuralFault | null {
  if (!source.text.includes("```")) return null;
  const isFence = (text: string, at: number) =>
    FENCE.test(text) && (at === 0 || [source, guess].every(({ code }) => FENCE.test(code[at] ?? "")));
  const line = source.lines.findIndex(isFence) + 1;
  return line > 0 ? { kind: "fence", line, endLine: line, message: "a Markdown fence is in the code" } : null;
}
