import { entryOf } from "../languages/table.js";
import { createSourceFile, type SourceFile } from "../source-file.js";
import { bracketFault } from "./brackets.js";
import type { StructuralFault, SyntaxFault } from "./fault.js";
import { faultOnLine } from "./fault.js";
import { grammarFault } from "./grammar-fault.js";

const FENCE = /^\s*```/;
// Formats that share an extension with a language, such as Hack and Qt's translations.
const OTHER_FORMAT = /^\ufeff?(?:<\?xml|<\?hh|---\r?\n|version https:\/\/git-lfs)/;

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
  const hasUntriedBranches = before === null && /^[ \t]*#[ \t]*else\b/m.test(after.text);
  const certain =
    !hasUntriedBranches && !entryOf(after.path).errors?.unreliable?.defeatsPatterns.test(after.text);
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

function earlyErrors({ root, path }: SourceFile, isNewFile: boolean): SyntaxFault[] {
  return root && !root.hasError ? (entryOf(path).errors?.earlyErrors?.(root, isNewFile) ?? []) : [];
}

function isJudged({ root, path, text }: SourceFile): boolean {
  return root !== null && !OTHER_FORMAT.test(text) && !entryOf(path).errors?.otherFormat?.test(text);
}

function structuralFaults(source: SourceFile): StructuralFault[] {
  const { path, text, language, root } = source;
  const guess = createSourceFile({ path, text, language, root: null, skipped: null });
  const bracket = root?.hasError ? bracketFault(source, guess) : null;
  const block = bracket ?? entryOf(path).errors?.structuralFault?.(source) ?? null;
  return [fenceFault(source, guess), block].filter((fault) => fault !== null);
}

/** Where backticks quote a string, the fences of a pasted answer cause no parse error. */
function fenceFault(source: SourceFile, guess: SourceFile): StructuralFault | null {
  if (!source.text.includes("```")) return null;
  const isFence = (text: string, at: number) =>
    FENCE.test(text) && (at === 0 || [source, guess].every(({ code }) => FENCE.test(code[at] ?? "")));
  const line = source.lines.findIndex(isFence) + 1;
  return line > 0 ? faultOnLine("fence", line, "a Markdown fence is in the code") : null;
}
