import type { SyntaxNode } from "../../tree/node.js";
import type { Dialect, FoundImport, Rule } from "../dialect.js";
import { always, childOfType, everything, field, lastOf, leaf, literal, owner } from "../nodes.js";

export const php = (): Dialect => ({
  containers: `if_statement else_clause else_if_clause try_statement catch_clause compound_statement colon_block
    declare_statement expression_statement`,
  definitions: {
    // Both forms of namespace leave their types without a parent, so that changing form changes nothing.
    namespace_definition(node, scope, walk) {
      walk.define(field(node, "name"), "module", node, scope);
      walk.enter([field(node, "body")], scope);
    },
    class_declaration: owner("class"),
    "interface_declaration trait_declaration enum_declaration": owner("type"),
    function_definition: leaf("function"),
    method_declaration(node, scope, walk) {
      if (
        walk.define(field(node, "name"), "method", node, scope, { exported: isVisible(node) })?.name ===
        "__construct"
      )
        walk.enter(field(node, "parameters")?.namedChildren, scope);
    },
    enum_case: leaf("field"),
    "const_declaration property_declaration property_promotion_parameter": defineElements,
    function_call_expression(node, scope, walk) {
      if (field(node, "function")?.text !== "define") return;
      const name = field(node, "arguments")?.namedChildren[0]?.namedChildren[0];
      walk.define(name, "variable", node, scope, { name: literal(name) ?? "" });
    },
  },
  imports: {
    namespace_use_declaration: readUse,
    "require_expression require_once_expression include_expression include_once_expression": readInclude,
  },
  guards: {
    "if_statement try_statement conditional_expression binary_expression error_suppression_expression":
      always,
  },
  names: "name variable_name",
  patterns: "list_literal by_ref pair",
  roles: {
    binding: `simple_parameter.name variadic_parameter.name assignment_expression.left catch_clause.name
      function_definition.name method_declaration.name`,
    key: "argument.name",
    type: "named_type base_clause class_interface_clause use_declaration",
  },
  accessors: "?-> -> :: \\",
  namespace: (root) => field(childOfType(root, "namespace_definition"), "name")?.text ?? null,
});

/** A property is named without its `$`, as it is used. */
const defineElements: Rule = (node, scope, walk) => {
  const elements = node.namedChildren.filter(({ type }) => type.endsWith("_element"));
  const exported = isVisible(node);
  for (const element of elements.length > 0 ? elements : [node]) {
    const name = childOfType(element, "name", "variable_name");
    walk.define(name, "variable", node, scope, { name: name?.text.replace(/^\$/, "") ?? "", exported });
  }
};

function isVisible(node: SyntaxNode): boolean {
  return childOfType(node, "visibility_modifier")?.text !== "private";
}

function readUse(node: SyntaxNode): FoundImport[] {
  const group = field(node, "body");
  const prefix = group ? `${childOfType(node, "namespace_name")?.text}\\` : "";
  return (group ?? node).namedChildren
    .filter(({ type }) => type === "namespace_use_clause")
    .map((clause) => {
      const path = (prefix + (clause.namedChildren[0]?.text ?? "")).replace(/^\\/, "");
      return lastOf(path, "\\", field(clause, "alias")?.text);
    });
}

/** A path that starts from the file's own folder gets a leading `./`. A computed one is left out. */
function readInclude(node: SyntaxNode): FoundImport[] {
  let path = node.namedChildren.at(-1);
  while (path?.type === "parenthesized_expression") path = path.namedChildren[0];
  const fromHere = /^(?:__DIR__|dirname\(\s*__FILE__\s*\))$/.test(field(path, "left")?.text ?? "");
  const written = literal(fromHere ? field(path, "right") : path);
  if (!written || (fromHere && !written.startsWith("/"))) return [];
  const specifier = fromHere ? `.${written}`.replace(/^\.\/(?=\.\.\/)/, "") : written;
  return [{ specifier, names: everything() }];
}
