import { memoize } from "@vetdiff/utils";
import type { Offsets, OutlineRules, Scope, Walk } from "../rules/outline.js";
import type { SyntaxNode } from "../tree/node.js";
import type { Definition } from "./model.js";
import { endLineOf, field, patternReader, tableOf, words } from "./nodes.js";

// Where the grammar puts these beside what they decorate, and not inside it.
const DECORATORS = ["decorator", "attribute_item"];

const tablesOf = memoize((rules: OutlineRules) => ({
  readers: tableOf(rules.definitions),
  containers: new Set([...words(rules.containers), "ERROR"]),
}));

/** Walks only the nodes that can hold definitions, so the bodies of functions cost nothing. */
export function definitionsIn(root: SyntaxNode, rules: OutlineRules, path: string) {
  const { readers, containers } = tablesOf(rules);
  const found: { at: number; definition: Definition }[] = [];
  const spans: Offsets[] = [];
  const pending: [SyntaxNode, Scope][] = [];
  const lastSteps: Parameters<Walk["finally"]>[0][] = [];
  let decoratedFrom = Number.POSITIVE_INFINITY;

  const walk: Walk = {
    path,
    namesIn: patternReader(rules),
    finally: (step) => lastSteps.push(step),
    enter(nodes, scope) {
      for (const node of [...(nodes ?? [])].reverse()) if (node) pending.push([node, scope]);
    },
    define(nameNode, kind, node, scope, { used, ...details } = {}) {
      const name = details.name ?? nameNode?.text;
      if (!nameNode || !name) return null;
      const whole = scope.outer ?? node;
      const definition: Definition = {
        kind:
          scope.inType && kind === "function"
            ? "method"
            : scope.inType && kind === "variable"
              ? "field"
              : kind,
        parent: scope.parent,
        exported: scope.open,
        line: Math.min(decoratedFrom, whole.startPosition.row + 1),
        endLine: endLineOf(whole),
        nameLine: nameNode.startPosition.row + 1,
        node,
        body: field(node, "body"),
        ...details,
        name,
      };
      found.push({ at: nameNode.startIndex, definition });
      if (!used) spans.push([nameNode.startIndex, nameNode.endIndex]);
      return definition;
    },
  };

  walk.enter(root.namedChildren, { parent: null, inType: false, open: rules.closed !== true, outer: null });
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, scope] = next;
    const { type } = node;
    if (containers.has(type)) walk.enter(node.namedChildren, scope);
    else readers.get(type)?.(node, scope, walk);
    if (DECORATORS.includes(type)) decoratedFrom = Math.min(decoratedFrom, node.startPosition.row + 1);
    else if (!type.endsWith("comment")) decoratedFrom = Number.POSITIVE_INFINITY;
  }

  const topLevel = new Map<string, Definition[]>();
  for (const { definition } of lastSteps.length > 0 ? found : []) {
    if (definition.parent !== null) continue;
    if (!topLevel.get(definition.name)?.push(definition)) topLevel.set(definition.name, [definition]);
  }
  for (const step of lastSteps) step((name) => topLevel.get(name) ?? []);
  return { definitions: found.sort((a, b) => a.at - b.at).map(({ definition }) => definition), spans };
}
