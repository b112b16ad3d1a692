import { entryOf } from "../languages/table.js";
import type { SourceFile } from "../source-file.js";
import { isNear, type ParseError, type SyntaxFault } from "./fault.js";
import { mayBeNewSyntax } from "./new-syntax.js";

// Bounds the work on junk, which is all errors.
const MAX_ERRORS = 200;

/**
 * The first parse error that is not a known gap in the grammar, and that `before` did not have too. One error
 * causes others nearby, so an excused one also excuses the rest of its top-level declaration.
 */
export function grammarFault(source: SourceFile, before: SourceFile | null): SyntaxFault | null {
  const errors = parseErrorsIn(source);
  const earlier = new Set(before && parseErrorsIn(before).map(({ line }) => before.lines[line - 1]?.trim()));
  const isOld = ({ line }: ParseError) => earlier.has(source.lines[line - 1]?.trim());
  const excused = errors
    .filter((each) => each.inMacro || isOld(each) || isGap(source, each))
    .map((each) => declarationAround(source, each));
  const open = errors.filter(
    ({ line, endLine }) => !excused.some((range) => range.line <= endLine && line <= range.endLine),
  );
  const isCertain = (error: ParseError) => {
    const { line, endLine } = declarationAround(source, error);
    const { unreliable, isDialect } = entryOf(source.path).errors ?? {};
    return (
      !unreliable &&
      !isDialect?.(source, source.code.slice(line - 1, endLine)) &&
      !mayBeNewSyntax(source, error.node)
    );
  };
  // A later error may only follow from the first, unless it is in a declaration of one line.
  const first =
    open.find(
      (each, at) => (at === 0 || (each.line !== open[0]?.line && isOneLine(source, each))) && isCertain(each),
    ) ?? open[0];
  if (!first) return null;
  // The parser reports an old error at another line when the code around it changes.
  if (earlier.size > 0 && !errors.some(isOld)) return null;
  const { node, line, endLine } = first;
  const isMissing = node.isMissing && !node.isNamed;
  const message = isMissing ? `a \`${node.type}\` is missing` : "the parser cannot follow the code";
  return { kind: "grammar", line, endLine, message, certain: isCertain(first) };
}

/** Whether the code may be valid, and the grammar at fault. */
function isGap(source: SourceFile, error: ParseError): boolean {
  const { code } = source;
  const rules = entryOf(source.path).errors;
  // A whole statement at the margin, after another, does not depend on the lines beside it.
  const standsAlone =
    /^\w.*;\s*$/.test(code[error.line - 1] ?? "") && /;\s*$/.test(code[error.line - 2] ?? ";");
  return isNear(code, error, rules?.gaps ?? [], standsAlone ? 0 : 1) || !!rules?.isGap?.(source, error);
}

function isOneLine(source: SourceFile, error: ParseError): boolean {
  const { line, endLine } = declarationAround(source, error);
  return source.code.slice(line, endLine).join("").trim() === "" && /;\s*$/.test(source.code[line - 1] ?? "");
}

/** In the order of the text. `inMacro` marks those among a macro's tokens, which may be anything. */
function parseErrorsIn({ root }: SourceFile) {
  const errors: (ParseError & { inMacro: boolean })[] = [];
  const pending = root?.hasError ? [{ node: root, inMacro: false }] : [];
  for (let next = pending.pop(); next && errors.length < MAX_ERRORS; next = pending.pop()) {
    const { node } = next;
    const broken = node.type === "ERROR" ? [] : node.children.filter(({ hasError }) => hasError);
    const inMacro = next.inMacro || /^(?:token_tree|macro_definition)$/.test(node.type);
    for (const child of broken.reverse()) pending.push({ node: child, inMacro });
    if (broken.length === 0)
      errors.push({ node, inMacro, line: node.startPosition.row + 1, endLine: node.endPosition.row + 1 });
  }
  return errors;
}

/** Goes by the lines that start with a word at the margin, since the tree cannot be trusted near an error. */
function declarationAround({ code }: SourceFile, { line, endLine }: ParseError) {
  const startsOne = (at: number) =>
    /^(?!(?:end|else|elif|except|finally|where)\b)[A-Za-z]/.test(code[at - 1] ?? "");
  const range = { line, endLine };
  while (range.line > 1 && !startsOne(range.line)) range.line--;
  while (range.endLine < code.length && !startsOne(range.endLine + 1)) range.endLine++;
  return range;
}
