import { groupBy, memoize } from "@vetdiff/utils";
import type { Offsets, OutlineRules, Scope, Walk } from "../rules/outline.js";
import type { SyntaxNode } from "../tree/node.js";
import type { Definition } from "./model.js";
import { endLineOf, field, patternReader, tableOf, words } from "./nodes.js";

// Where the grammar puts these beside what they decorate, and not inside it.
const DECORATORS = ["decorator", "attribute_item"];

const AS_MEMBER: Record<string, Definition["kind"]> = { function: "method", variable: "field" };

const tablesOf = memoize((rules: OutlineRules) => ({
  readers: tableOf(rules.definitions),
  containers: new Set([...words(rules.containers ?? ""), "ERROR"]),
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
        kind: (scope.inType && AS_MEMBER[kind]) || kind,
        parent: scope.parent,
        exported: rules.isExported?.(node, scope) ?? scope.open,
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

  const definitions = () => found.map(({ definition }) => definition);
  const topLevel = groupBy(definitions(), ({ name, parent }) => parent === null && name);
  for (const step of lastSteps) step((name) => topLevel.get(name) ?? []);
  found.sort((a, b) => a.at - b.at);
  return { definitions: definitions(), spans };
}
