import { memoize } from "@vetdiff/utils";
import type { Details, OutlineRules, Rule, Scope } from "../rules/outline.js";
import type { SyntaxNode } from "../tree/node.js";
import type { Definition, Import } from "./model.js";

export const words = (list: string): string[] => list.split(/\s+/).filter(Boolean);

export const field = (node: SyntaxNode | null | undefined, name: string): SyntaxNode | null =>
  node?.childForFieldName(name) ?? null;

export const childOfType = (node: SyntaxNode | null | undefined, ...types: string[]): SyntaxNode | null =>
  node?.namedChildren.find((child) => types.includes(child.type)) ?? null;

/** A module whose names all come into scope. */
export const allNames = (): Import["names"] => [{ imported: "*", local: null }];

export const alwaysGuarded = () => "guarded" as const;

export function tableOf<T>(entries: Record<string, T>): Map<string, T> {
  return new Map(
    Object.entries(entries).flatMap(([types, value]) => words(types).map((type) => [type, value])),
  );
}

/** The node types of a list of places, and a function that gives a node's children in those places. */
export function placesOf(list: string) {
  const fields = new Map<string, (string | undefined)[]>();
  for (const [type = "", name] of words(list).map((place) => place.split(".")))
    fields.set(type, [...(fields.get(type) ?? []), name]);
  return {
    types: [...fields.keys()],
    inside: (node: SyntaxNode, type: string): SyntaxNode[] =>
      fields.get(type)?.flatMap((name) => (name ? node.childrenForFieldName(name) : node.namedChildren)) ??
      [],
  };
}

/** Makes the function that follows a pattern down to the names that it declares. */
export const patternReader = memoize((rules: OutlineRules) => {
  const names = new Set(words(rules.names));
  const patterns = placesOf(rules.patterns);
  return (pattern: SyntaxNode | null | undefined) => {
    const found: SyntaxNode[] = [];
    const pending = pattern ? [pattern] : [];
    for (const node of pending) {
      const { type } = node;
      if (names.has(type)) found.push(node);
      else for (const child of patterns.inside(node, type)) pending.push(child);
    }
    return found;
  };
});

/** A node that ends with its line break, as a macro does, ends on that line. */
export function endLineOf(node: SyntaxNode): number {
  const { row, column } = node.endPosition;
  return column === 0 && row > node.startPosition.row ? row : row + 1;
}

/** The text of a string literal. Null for any other node, and for a string with an interpolation or an escape. */
export function literal(node: SyntaxNode | null | undefined): string | null {
  if (!node?.type.includes("string")) return null;
  const plain = node.namedChildren.every(({ type }) => /(?:content|fragment|start|end)$/.test(type));
  return plain ? node.text.slice(1, -1) : null;
}

export function membersOf(owner: Pick<Definition, "name">, open: boolean, inType = true): Scope {
  return { parent: owner.name, inType, open, outer: null };
}

/** The rule for a node that has a `name` and nothing defined inside it. */
export function leaf(kind: Definition["kind"], details?: Details): Rule {
  return (node, scope, walk) => walk.define(field(node, "name"), kind, node, scope, details);
}

/** The rule for a node that has a `name`, and members in its `body`. `open` is their default. */
export function owner(kind: Definition["kind"], open?: (node: SyntaxNode) => boolean): Rule {
  return (node, scope, walk) => {
    const defined = walk.define(field(node, "name"), kind, node, scope);
    if (!defined) return;
    const members = membersOf(defined, open?.(node) ?? defined.exported, kind !== "module");
    walk.enter(defined.body?.namedChildren, members);
  };
}

/** Splits `a.b.c` into the import of `c` from `a.b`. A lone name is a whole module. */
export function splitImport(
  path: string,
  separator: string,
  alias?: string,
): Pick<Import, "specifier" | "names"> {
  const at = path.lastIndexOf(separator);
  if (at <= 0) return { specifier: path, names: [{ imported: "*", local: alias ?? path }] };
  const imported = path.slice(at + separator.length);
  return {
    specifier: path.slice(0, at),
    names: [{ imported, local: imported === "*" ? null : (alias ?? imported) }],
  };
}
