import type { Import } from "../../outline/model.js";
import { allNames, childOfType, field, literal } from "../../outline/nodes.js";
import type { FoundImport, ParentOf } from "../../rules/outline.js";
import type { SyntaxNode } from "../../tree/node.js";

type Names = Import["names"];

export function readImport(node: SyntaxNode): FoundImport[] {
  const required = childOfType(node, "import_require_clause");
  const parts = childOfType(node, "import_clause")?.namedChildren ?? [];
  const specifiers = specifiersIn(parts.find(({ type }) => type === "named_imports"));
  const whole = required ?? parts.find(({ type }) => type === "namespace_import");
  const first = parts.find(({ type }) => type === "identifier");
  const names = [
    ...(first ? [{ imported: "default", local: first.text }] : []),
    ...(whole ? [{ imported: "*", local: whole.namedChildren[0]?.text ?? null }] : []),
    ...specifiers.map(nameOf),
  ];
  const typeOnly =
    saysType(node) || (names.length > 0 && specifiers.filter(saysType).length === names.length);
  return [{ specifier: literal(field(required ?? node, "source")) ?? "", names, typeOnly }];
}

export function readExport(node: SyntaxNode): FoundImport[] {
  const specifier = literal(field(node, "source"));
  if (!specifier) return [];
  const clause = childOfType(node, "export_clause");
  const local = childOfType(node, "namespace_export")?.children.at(-1)?.text ?? null;
  const names = clause ? specifiersIn(clause).map(nameOf) : [{ imported: "*", local }];
  return [{ specifier, names, kind: "re-export", typeOnly: saysType(node) }];
}

/** `require("a")` and `import("a")`. */
export function readCall(node: SyntaxNode, text: string, parentOf: ParentOf): FoundImport[] {
  const dynamic = text.startsWith("import", node.startIndex);
  if (!dynamic && !text.startsWith("require", node.startIndex)) return [];
  const specifier = specifierOf(node, dynamic ? "import" : "require");
  if (!specifier) return [];
  let user = parentOf(node);
  if (dynamic) user = user?.type === "await_expression" ? parentOf(user) : null;
  while (user?.type === "parenthesized_expression") user = parentOf(user);
  const found = { specifier, kind: dynamic ? "dynamic" : "static" } as const;
  if (user?.type === "member_expression") {
    const holder = parentOf(user);
    const local = holder?.type === "variable_declarator" ? field(holder, "name") : null;
    const imported = field(user, "property")?.text ?? "*";
    if (local?.type === "identifier")
      return [{ ...found, names: [{ imported, local: local.text }], span: holder ?? node }];
    return [{ ...found, names: [{ imported, local: null }] }];
  }
  const pattern = user?.type === "variable_declarator" ? field(user, "name") : null;
  if (pattern && user) return [{ ...found, names: namesOfPattern(pattern), span: user }];
  if (user?.type === "spread_element" || field(user, "left")?.text === "module.exports")
    return [{ specifier, kind: "re-export", names: allNames() }];
  return [{ ...found, names: [] }];
}

/** The module, when a value is `require("a")` or one property of that. */
export function requiredBy(value: SyntaxNode | null): string | null {
  const call = value?.type === "member_expression" ? field(value, "object") : value;
  return call?.type === "call_expression" ? specifierOf(call, "require") : null;
}

function specifierOf(call: SyntaxNode, callee: string): string | null {
  const called = field(call, "function");
  if (called?.endIndex !== call.startIndex + callee.length || called.text !== callee) return null;
  return literal(field(call, "arguments")?.namedChildren.find(({ type }) => type !== "comment"));
}

function namesOfPattern(pattern: SyntaxNode): Names {
  if (pattern.type === "identifier") return [{ imported: "*", local: pattern.text }];
  if (pattern.type !== "object_pattern") return [];
  return pattern.namedChildren.flatMap((part): Names => {
    const key = field(part, "key") ?? field(part, "left") ?? part;
    if (!key.type.includes("identifier") && key.type !== "string") return [];
    const value = field(part, "value") ?? key;
    const local = field(value, "left") ?? value;
    return [
      { imported: literal(key) ?? key.text, local: local.type.includes("identifier") ? local.text : null },
    ];
  });
}

const specifiersIn = (list: SyntaxNode | undefined) =>
  list?.namedChildren.filter(({ type }) => type.endsWith("_specifier")) ?? [];

const saysType = (node: SyntaxNode) => node.children.some(({ type }) => type === "type");

function nameOf(specifier: SyntaxNode): Names[number] {
  const name = field(specifier, "name");
  const imported = literal(name) ?? name?.text ?? "default";
  const alias = field(specifier, "alias");
  return { imported, local: literal(alias) ?? alias?.text ?? imported };
}
