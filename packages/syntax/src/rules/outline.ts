import type { Definition, Import, Reference } from "../outline/model.js";
import type { SyntaxNode } from "../tree/node.js";

/**
 * How to read one grammar. A list is a string of words, and a table's key may be such a list. A place is a node
 * type, for all its children, or `type.field`, for those in that field.
 */
export interface OutlineRules {
  /** Node types whose children may be definitions of the same scope. */
  containers?: string;
  /** Whether a definition at the top level is private to its file unless it says otherwise. */
  closed?: boolean;
  /** Whether other files can use what a node defines. The default is `scope.open`. */
  isExported?(node: SyntaxNode, scope: Scope): boolean;
  definitions: Record<string, Rule>;
  imports: Record<string, (node: SyntaxNode, text: string, parentOf: ParentOf) => FoundImport[]>;
  /** The node types that `parentOf` can give. `node.parent` would take quadratic time in deeply nested code. */
  importParents?: string;
  /** Node types under which an import may be allowed to fail, each with a test of whether this one counts. */
  guards?: Record<string, (node: SyntaxNode, text: string) => "guarded" | "types" | null>;
  /** Node types that are names. */
  names: string;
  /** Places through which a pattern or a declarator leads to the names that it declares. */
  patterns: string;
  /** Places that hold names of each role. A call with brackets and a `type_identifier` need no entry. */
  roles: Partial<Record<Exclude<Reference["role"], "value">, string>>;
  /** Whether a capitalised name in a pattern is a constant or a variant to match, and so binds nothing. */
  capitalsAreUses?: boolean;
  /** The signs that stand between a qualifier and a name, longest first. */
  accessors: string;
  namespace?(root: SyntaxNode): string | null;
}

export type ParentOf = (node: SyntaxNode) => SyntaxNode | null;

export type Rule = (node: SyntaxNode, scope: Scope, walk: Walk) => void;

/** Siblings share one, so that a rule can change it for those that follow, as `private` does. */
export interface Scope {
  parent: string | null;
  inType: boolean;
  /** Whether what is defined here is exported unless it says otherwise. */
  open: boolean;
  /** The `export`, decorator or template that wraps the definition. */
  outer: SyntaxNode | null;
}

export interface Walk {
  readonly path: string;
  /** `name` is the node that names it. Returns null, and defines nothing, where a broken tree has none. */
  define(
    name: SyntaxNode | null | undefined,
    kind: Definition["kind"],
    node: SyntaxNode,
    scope: Scope,
    details?: Details,
  ): Definition | null;
  enter(nodes: readonly (SyntaxNode | null | undefined)[] | undefined, scope: Scope): void;
  /** The names that a pattern or a declarator declares. */
  namesIn(pattern: SyntaxNode | null | undefined): SyntaxNode[];
  /** Runs when all else is defined, with a way to look up what is at the top level. */
  finally(step: (topLevel: (name: string) => Definition[]) => void): void;
}

export interface Details extends Partial<Pick<Definition, "name" | "parent" | "exported" | "body">> {
  /** The name also uses something, as in `module.exports = { a }`. */
  used?: boolean;
}

export interface FoundImport extends Pick<Import, "specifier" | "names"> {
  kind?: Import["kind"];
  typeOnly?: boolean;
  /** What holds the names that it introduces, when that is not the node itself. */
  span?: SyntaxNode;
}

export type Offsets = readonly [start: number, end: number];
