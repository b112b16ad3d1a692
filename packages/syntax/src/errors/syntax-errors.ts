import type { SourceFile } from "../source-file.js";
import { bracketFault } from "./brackets.js";
import type { SyntaxFault } from "./fault.js";
import { isOtherLanguage } from "./gaps.js";
import { grammarFault } from "./grammar-fault.js";
import { indentationFault } from "./indentation.js";

export type { SyntaxFault };

/**
 * The first fault of each kind, the surest first. It errs towards silence: valid code that the grammar is known
 * to reject gives none, nor does a template or a file with no `root`.
 */
export function syntaxErrorsIn(source: SourceFile): SyntaxFault[] {
  const { root, language } = source;
  // Python's grammar accepts any indentation.
  if (!root || (!root.hasError && language !== "python") || isOtherLanguage(source)) return [];
  const bracket = root.hasError ? bracketFault(source) : null;
  const indentation = language === "python" && !bracket ? indentationFault(source.code) : null;
  return [bracket, indentation, grammarFault(source, root)].filter((fault) => fault !== null);
}

/** The faults that an edit brought. `before` is null for a new file. */
export function syntaxErrorsAdded(before: SourceFile | null, after: SourceFile): SyntaxFault[] {
  const faults = syntaxErrorsIn(after);
  if (!before || faults.length === 0) return faults;
  if (!before.root || isOtherLanguage(before)) return [];
  const known = new Set(syntaxErrorsIn(before).map(({ kind }) => kind));
  // Where the parser was lost already, its new complaints prove nothing.
  if (before.root.hasError) known.add("grammar");
  return faults.filter(({ kind }) => !known.has(kind));
}
