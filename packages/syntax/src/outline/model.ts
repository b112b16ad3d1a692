import type { SyntaxNode } from "../tree/node.js";

/** Whole lines, counted from 1, with both ends included. */
export interface LineRange {
  line: number;
  endLine: number;
}

/** What a file defines, imports and uses, each in the order of the text. Lines count from 1. */
export interface Outline {
  /** At the top level and inside types and modules. What is local to a function is left out. */
  readonly definitions: readonly Definition[];
  readonly imports: readonly Import[];
  readonly references: readonly Reference[];
  /** The package or namespace that the file declares, if it does. */
  readonly namespace: string | null;
}

export interface Definition {
  name: string;
  /** A variable that holds a function is a `function`. A `field` may also be a property or an enum's member. */
  kind: "function" | "method" | "class" | "type" | "variable" | "field" | "macro" | "module";
  /** The name of the type or module that it belongs to: for Go, its receiver, and for Rust, its `impl`. */
  parent: string | null;
  /** Whether other files can use it: in Go and Python, always. A default export is also listed as `default`. */
  exported: boolean;
  /** From its decorators or its `export` to its end. */
  line: number;
  endLine: number;
  nameLine: number;
  node: SyntaxNode;
  /** Null for a declaration that has none. */
  body: SyntaxNode | null;
}

export interface Import {
  /** As it is written: `./a.js`, `..pkg.mod`, `crate::a::b`, `java.util`, `a/b.h`. */
  specifier: string;
  /** `*` stands for the whole module, or for all its names when `local` is null. `default` is a default export. */
  names: { imported: string; local: string | null }[];
  /** `module` is Rust's `mod a;`, and `system` an include in angle brackets. */
  kind: "static" | "dynamic" | "re-export" | "module" | "system";
  typeOnly: boolean;
  /** Whether it stands under a `try`, a condition or a preprocessor test, and so may be allowed to fail. */
  guarded: boolean;
  line: number;
  endLine: number;
}

/** A name in code, other than where a `Definition` or an `Import` introduces it. */
export interface Reference {
  name: string;
  /** The name or path (`a.b`) before its `.`, `::` or `->`; `""` when that is anything else; null when it stands alone. */
  qualifier: string | null;
  /** `binding` declares a parameter or a local, and `key` labels a field or an argument. */
  role: "call" | "type" | "value" | "binding" | "key";
  line: number;
}

export const covers = (range: LineRange, line: number) => range.line <= line && line <= range.endLine;
export const isCallable = ({ kind }: Definition) => kind === "function" || kind === "method";
/** False where a name is declared, or labels a field or an argument. */
export const isUse = ({ role }: Reference) => role !== "binding" && role !== "key";
/** Whether an import brings all of a module's names into scope. */
export const isWildcard = ({ names }: Import) =>
  names.some(({ imported, local }) => imported === "*" && local === null);
