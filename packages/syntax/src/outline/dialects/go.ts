import type { SyntaxNode } from "../../tree/node.js";
import type { Dialect, FoundImport, Rule } from "../dialect.js";
import { childOfType, everything, field, leaf, literal, membersOf } from "../nodes.js";

export const go = (): Dialect => ({
  containers: "type_declaration var_declaration var_spec_list const_declaration field_declaration_list",
  definitions: {
    "function_declaration method_elem": leaf("function"),
    method_declaration(node, scope, walk) {
      const parent = field(node, "receiver")?.descendantsOfType(["type_identifier"])[0]?.text ?? null;
      walk.define(field(node, "name"), "method", node, scope, { parent });
    },
    "type_spec type_alias": (node, scope, walk) => {
      const written = field(node, "type");
      const body = written && /^(?:struct|interface)_type$/.test(written.type) ? written : null;
      const kind = body?.type === "struct_type" ? "class" : "type";
      const type = walk.define(field(node, "name"), kind, node, scope, { body });
      if (type) walk.enter(body?.namedChildren, membersOf(type, true));
    },
    "var_spec const_spec field_declaration": defineValues,
  },
  imports: { import_spec: readImport },
  guards: {},
  names: "identifier type_identifier field_identifier package_identifier",
  patterns: "expression_list literal_element",
  roles: {
    binding: `package_clause parameter_declaration.name variadic_parameter_declaration.name short_var_declaration.left
      range_clause.left var_spec.name const_spec.name type_spec.name type_parameter_declaration.name
      type_switch_statement.alias receive_statement.left`,
    key: "keyed_element.key field_declaration.name method_elem.name",
  },
  accessors: ".",
  namespace: (root) => childOfType(root, "package_clause")?.namedChildren[0]?.text ?? null,
});

const defineValues: Rule = (node, scope, walk) => {
  const values = field(node, "value")?.namedChildren ?? [];
  const names = node.childrenForFieldName("name").filter(({ isNamed }) => isNamed);
  for (const [index, name] of names.entries()) {
    const body = field(values[index]?.type === "func_literal" ? values[index] : null, "body");
    if (name.text !== "_") walk.define(name, body ? "function" : "variable", node, scope, { body });
  }
};

function readImport(node: SyntaxNode): FoundImport[] {
  const specifier = literal(field(node, "path")) ?? "";
  // By custom a package is named for the last part of its path, less a major version.
  const local =
    field(node, "name")?.text ??
    specifier
      .replace(/[/.]v\d+$/, "")
      .split("/")
      .at(-1) ??
    null;
  return [
    { specifier, names: local === "_" ? [] : local === "." ? everything() : [{ imported: "*", local }] },
  ];
}
