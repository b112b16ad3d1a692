import type { SourceFile } from "../source-file.js";
import type { SyntaxNode } from "../tree/node.js";
import type { SyntaxFault } from "./fault.js";
import { isGap } from "./gaps.js";

// Bounds the work on junk, which is all errors.
const MAX_ERRORS = 50;

/** The parser's first complaint. One gap in the grammar can cause others far away, so any gap excuses them all. */
export function grammarFault(source: SourceFile, root: SyntaxNode): SyntaxFault | null {
  const faults: SyntaxFault[] = [];
  const pending = root.hasError ? [{ node: root, inMacro: false }] : [];
  for (let next = pending.pop(); next && faults.length < MAX_ERRORS; next = pending.pop()) {
    const { node, inMacro } = next;
    const broken = node.type === "ERROR" ? [] : node.children.filter(({ hasError }) => hasError);
    const below = inMacro || /^(?:token_tree|macro_definition)$/.test(node.type);
    for (const child of broken.reverse()) pending.push({ node: child, inMacro: below });
    if (broken.length > 0) continue;
    const [line, endLine] = [node.startPosition.row + 1, node.endPosition.row + 1];
    // A Rust macro may take any tokens at all.
    if (below || isGap(source, node, line, endLine)) return null;
    const missing = node.isMissing && !node.isNamed;
    faults.push({
      kind: "grammar",
      line,
      endLine,
      message: missing ? `a \`${node.type}\` is missing` : "the parser cannot follow the code",
    });
  }
  return faults[0] ?? null;
}
