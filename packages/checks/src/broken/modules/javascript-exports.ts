import type { SyntaxNode } from "@vetdiff/syntax";
import { MAX_LINE } from "../words.js";
import type { Module } from "./project.js";

export interface OwnNames {
  /** Each with the line that exports it. */
  names: Map<string, number>;
  /** Whether there may be others that the text does not show. */
  open: boolean;
}

const NAME_NODES = ["identifier", "shorthand_property_identifier_pattern"];
const NAMED_EXPORT = /\b(?:module\.)?exports\.([\w$]+)/g;

export function javaScriptExports({ source }: Module): OwnNames {
  const own: OwnNames = { names: new Map(), open: false };
  const add = (node: SyntaxNode | null | undefined, name = node?.text.replace(/["']/g, "")) => {
    if (node && name && !own.names.has(name)) own.names.set(name, node.startPosition.row + 1);
  };
  const listed = new Set<number>();
  for (const statement of source.root?.namedChildren ?? []) {
    if (statement.type === "export_statement") {
      const types = statement.children.map(({ type }) => type);
      if (types.includes("=")) own.open = true;
      else if (types.includes("default")) add(statement, "default");
      else for (const part of statement.namedChildren) for (const name of namesIn(part)) add(name);
    }
    const assignment = statement.type === "expression_statement" ? statement.namedChildren[0] : null;
    const object = assignment?.childForFieldName("right");
    if (object?.type !== "object" || assignment?.childForFieldName("left")?.text !== "module.exports")
      continue;
    listed.add(statement.startPosition.row);
    for (const member of object.namedChildren) {
      const key = member.childForFieldName("key") ?? member.childForFieldName("name") ?? member;
      if (/spread|computed/.test(key.type)) own.open = true;
      else if (key.type !== "comment") add(key);
    }
  }
  if (!/\bexports\b|\bdefine\(|\bdeclare module\b/.test(source.text)) return own;
  for (const [row, line] of source.code.entries()) {
    if (line.length > MAX_LINE) own.open ||= line.includes("exports");
    else if (/\bexports\b|^define\(|^declare module\b/.test(line)) {
      for (const [, name = ""] of line.matchAll(/\bexports\.([\w$]+)\s*=(?!=)/g))
        own.names.set(name, row + 1);
      const rest = line.replace(NAMED_EXPORT, "").replace(listed.has(row) ? "exports" : "", "");
      if (/\bexports\b|^define\(|^declare module\b/.test(rest)) own.open = true;
      own.names.set("default", row + 1);
    }
  }
  return own;
}

function namesIn(part: SyntaxNode): (SyntaxNode | null | undefined)[] {
  switch (part.type) {
    case "export_clause":
      return part.namedChildren.map(
        (each) => each.childForFieldName("alias") ?? each.childForFieldName("name"),
      );
    case "namespace_export":
    case "import_alias":
      return [part.children.find(({ type }) => ["identifier", "string", "default"].includes(type))];
    case "ambient_declaration":
      return part.namedChildren.flatMap(namesIn);
    case "lexical_declaration":
    case "variable_declaration":
      return part.namedChildren.flatMap(
        (each) => each.childForFieldName("name")?.descendantsOfType(NAME_NODES) ?? [],
      );
    default: {
      const name = part.childForFieldName("name");
      return [name?.descendantsOfType(["identifier"])[0] ?? name];
    }
  }
}
