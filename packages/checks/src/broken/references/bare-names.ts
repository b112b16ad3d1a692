import type { SyntaxNode } from "@vetdiff/syntax";
import { covers, isCallable, isUse, isWildcard } from "@vetdiff/syntax";
import { escapeRegExp } from "@vetdiff/utils";
import { boundNames, isNested } from "../modules/bindings.js";
import { isJavaScriptModule, mayBeGlobal } from "../modules/globals.js";
import type { Module } from "../modules/project.js";
import { MAX_LINE, mentions, type Use, usesAt } from "../words.js";
import type { Removal } from "./removals.js";
import { isBuiltIn, isDistinctive } from "./vocabulary.js";

/** The lines where the name stands alone, unless the file gives it a meaning of its own. */
export function bareUses({ name, rules }: Removal, user: Module): number[] {
  const named = user.references.filter((each) => each.name === name);
  const isOwn = user.definitions.some(
    ({ name: other, parent, kind, body }) =>
      other === name &&
      (parent === null || rules.implicitThis || !["method", "field"].includes(kind)) &&
      (rules.scope !== "headers" || kind !== "function" || body),
  );
  const isBound =
    rules.scope === "module" &&
    user.imports.some(
      (each) => boundNames(each).includes(name) && !(each.specifier === "super" && isNested(user, each)),
    );
  if (isOwn || isBound || isBuiltIn(rules, name)) return [];
  // A local that is declared outside any function may reach the whole file.
  const functionAt = (line: number) =>
    user.definitions.find((each) => isCallable(each) && covers(each, line));
  const shadows = named.filter(({ role }) => role === "binding").map(({ line }) => functionAt(line));
  const isShadowed = (line: number) => shadows.some((scope) => !scope || covers(scope, line));
  const lines = [...named, ...user.references.filter(({ qualifier }) => qualifier === name)]
    .filter(
      (each) => (each.name !== name || each.qualifier === null) && isUse(each) && !isShadowed(each.line),
    )
    .map(({ line }) => line);
  const probe = new RegExp(
    `(?:typeof |defined\\??[ (]*|#\\s*(?:ifn?def|undef|if) +|_exists\\(['"]|global )${escapeRegExp(name)}\\b(?![.[])`,
  );
  const isTyped = /\.[cm]?tsx?$/.test(user.path);
  return lines.length > 0 && !isTyped && probe.test(user.source.text)
    ? []
    : [...new Set(lines)].sort((a, b) => a - b);
}

/** The uses that remain in a module of a name that it no longer defines or imports. */
export async function usesInOwnFile(removal: Removal, own: Module): Promise<Use[]> {
  const { project, family, rules, definition, name, before } = removal;
  const lines = bareUses(removal, own);
  if (lines.length === 0) return [];
  const stars = own.imports.filter(
    (each) => isWildcard(each) && rules.wildcardImports && each.specifier !== "super",
  );
  const isAdded = ({ specifier }: { specifier: string }) =>
    !before.imports.some((each) => each.specifier === specifier && isWildcard(each));
  if (stars.some(isAdded) || (stars.length > 0 && !definition)) return [];
  // Whatever else declares it, such as a macro, a nested item or a global comment.
  const declared = new RegExp(
    `(?:\\b(?:fn|struct|enum|type|trait|mod|const|static|ref|class|def|function|interface|let|var|global|globals)\\s+|macro_rules! )${escapeRegExp(name)}\\b`,
  );
  if (own.source.code.some((line) => declared.test(line.slice(0, MAX_LINE)))) return [];
  const isMade = ({ type, text }: SyntaxNode) =>
    /^(?:macro_invocation|expression_statement)$/.test(type) && mentions(text, name);
  if (rules.macros && own.source.root?.namedChildren.some(isMade)) return [];
  // Scripts share their names, and a framework may import a name by itself.
  const isScript = family === "javascript" && !isJavaScriptModule(before);
  if (isScript && !isDistinctive(name)) return [];
  const isAmbient =
    family === "javascript" &&
    (definition ? definition.node.text.startsWith("declare") : await mayBeGlobal(project, own, name));
  const sure =
    !isScript &&
    !isAmbient &&
    stars.length === 0 &&
    definition?.kind !== "macro" &&
    !own.source.root?.hasError;
  return usesAt(own, lines, sure);
}
