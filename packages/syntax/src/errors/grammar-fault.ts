import type { SourceFile } from "../source-file.js";
import type { SyntaxNode } from "../tree/node.js";
import type { SyntaxFault } from "./fault.js";
import { isGap } from "./gaps.js";
import { mayBeNewSyntax } from "./new-syntax.js";

interface Complaint {
  node: SyntaxNode;
  line: number;
  endLine: number;
  /** A Rust macro may take any tokens at all. */
  inMacro: boolean;
}

// Bounds the work on junk, which is all errors.
const MAX_COMPLAINTS = 200;

/**
 * The parser's first complaint that is not a known gap in its grammar, and that it did not make of `before` too.
 * One stumble causes others nearby, so such a complaint excuses the rest of its top-level declaration.
 */
export function grammarFault(source: SourceFile, before: SourceFile | null): SyntaxFault | null {
  const complaints = complaintsOf(source);
  const earlier = new Set(before && complaintsOf(before).map(({ line }) => before.lines[line - 1]?.trim()));
  const isOld = ({ line }: Complaint) => earlier.has(source.lines[line - 1]?.trim());
  const excused = complaints
    .filter((each) => each.inMacro || isOld(each) || isGap(source, each.node, each.line, each.endLine))
    .map((each) => declarationAround(source, each));
  const open = complaints.filter(
    ({ line, endLine }) => !excused.some((range) => range.line <= endLine && line <= range.endLine),
  );
  const [first] = open;
  if (!first) return null;
  // The parser reports an old stumble at another line when the code around it changes.
  if (earlier.size > 0 && !complaints.some(isOld)) return null;
  const { node, line, endLine } = first;
  const isMissing = node.isMissing && !node.isNamed;
  return {
    kind: "grammar",
    line,
    endLine,
    message: isMissing ? `a \`${node.type}\` is missing` : "the parser cannot follow the code",
    certain: !mayBeNewSyntax(source, node),
  };
}

/** The innermost nodes with an error, in the order of the text. */
function complaintsOf({ root }: SourceFile): Complaint[] {
  const complaints: Complaint[] = [];
  const pending = root?.hasError ? [{ node: root, inMacro: false }] : [];
  for (let next = pending.pop(); next && complaints.length < MAX_COMPLAINTS; next = pending.pop()) {
    const { node } = next;
    const broken = node.type === "ERROR" ? [] : node.children.filter(({ hasError }) => hasError);
    const inMacro = next.inMacro || /^(?:token_tree|macro_definition)$/.test(node.type);
    for (const child of broken.reverse()) pending.push({ node: child, inMacro });
    if (broken.length === 0)
      complaints.push({ node, inMacro, line: node.startPosition.row + 1, endLine: node.endPosition.row + 1 });
  }
  return complaints;
}

/** Goes by the lines that start with a word at the margin, since the tree cannot be trusted near an error. */
function declarationAround({ code }: SourceFile, { line, endLine }: Complaint) {
  const startsOne = (at: number) =>
    /^(?!(?:end|else|elif|except|finally|where)\b)[A-Za-z]/.test(code[at - 1] ?? "");
  const range = { line, endLine };
  while (range.line > 1 && !startsOne(range.line)) range.line--;
  while (range.endLine < code.length && !startsOne(range.endLine + 1)) range.endLine++;
  return range;
}
