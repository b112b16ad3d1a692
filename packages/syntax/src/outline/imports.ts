import { memoize } from "@vetdiff/utils";
import type { Offsets, OutlineRules } from "../rules/outline.js";
import type { SyntaxNode } from "../tree/node.js";
import type { Import } from "./model.js";
import { endLineOf, field, tableOf, words } from "./nodes.js";

const tablesOf = memoize((rules: OutlineRules) => ({
  readers: tableOf(rules.imports),
  guards: tableOf(rules.guards ?? {}),
}));

/** One search finds imports and guards together, in order. */
export function importsIn(root: SyntaxNode, rules: OutlineRules, text: string) {
  const { readers, guards } = tablesOf(rules);
  const imports: Import[] = [];
  const spans: Offsets[] = [];
  const keyOf = ({ type, startIndex, endIndex }: SyntaxNode) => `${type} ${startIndex} ${endIndex}`;
  const parents = memoize<void, Map<string, SyntaxNode>>(() => {
    const nodes = root.descendantsOfType(words(rules.importParents ?? ""));
    return new Map(nodes.flatMap((node) => node.namedChildren.map((child) => [keyOf(child), node])));
  });
  const parentOf = (node: SyntaxNode) => parents().get(keyOf(node)) ?? null;
  const until = { guarded: 0, types: 0 };
  for (const node of root.descendantsOfType([...readers.keys(), ...guards.keys()])) {
    // A keyword may have the same type as the statement that it opens.
    const { type, startIndex } = node;
    if (guards.has(type) && !node.isNamed) continue;
    const guard = guards.get(type)?.(node, text);
    if (guard) {
      // The `else` of a block for type checkers is real code.
      const block = guard === "types" ? field(node, "consequence") : null;
      until[guard] = Math.max(until[guard], (block ?? node).endIndex);
    }
    for (const { span = node, ...found } of readers.get(type)?.(node, text, parentOf) ?? []) {
      if (!found.specifier) continue;
      spans.push([span.startIndex, span.endIndex]);
      imports.push({
        kind: "static",
        typeOnly: startIndex < until.types,
        guarded: startIndex < until.guarded,
        line: Math.min(span.startPosition.row, node.startPosition.row) + 1,
        endLine: endLineOf(node),
        ...found,
      });
    }
  }
  return { imports, spans };
}
