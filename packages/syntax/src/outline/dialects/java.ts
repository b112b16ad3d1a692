import type { SyntaxNode } from "../../tree/node.js";
import type { Dialect, Rule } from "../dialect.js";
import { childOfType, field, lastOf, leaf, membersOf, owner } from "../nodes.js";

export const java = (): Dialect => ({
  containers: "enum_body_declarations",
  definitions: {
    class_declaration: owner("class", isVisible, () => true),
    "interface_declaration enum_declaration annotation_type_declaration": owner(
      "type",
      isVisible,
      () => true,
    ),
    record_declaration: defineRecord,
    [`method_declaration constructor_declaration compact_constructor_declaration
      annotation_type_element_declaration`]: leaf("method", isVisible),
    "enum_constant formal_parameter": leaf("field"),
    "field_declaration constant_declaration": (node, scope, walk) => {
      const exported = isVisible(node);
      for (const declarator of node.childrenForFieldName("declarator"))
        walk.define(field(declarator, "name"), "field", node, scope, { exported });
    },
  },
  imports: {
    import_declaration: (node) => [lastOf(pathOf(node) + (childOfType(node, "asterisk") ? ".*" : ""), ".")],
  },
  guards: {},
  names: "identifier type_identifier",
  patterns: "inferred_parameters scoped_identifier",
  roles: {
    binding: `package_declaration formal_parameter.name catch_formal_parameter.name variable_declarator.name
      enhanced_for_statement.name lambda_expression.parameters resource.name instanceof_expression.name type_parameter
      method_declaration.name class_declaration.name`,
    key: "element_value_pair.key",
    type: "marker_annotation.name annotation.name",
  },
  accessors: ":: .",
  namespace: (root) => pathOf(childOfType(root, "package_declaration")) || null,
});

const defineRecord: Rule = (node, scope, walk) => {
  const record = walk.define(field(node, "name"), "class", node, scope, { exported: isVisible(node) });
  const members = [field(node, "parameters"), field(node, "body")].flatMap(
    (list) => list?.namedChildren ?? [],
  );
  if (record) walk.enter(members, membersOf(record, true));
};

function isVisible(node: SyntaxNode): boolean {
  return !childOfType(node, "modifiers")?.children.some(({ type }) => type === "private");
}

function pathOf(declaration: SyntaxNode | null): string {
  return childOfType(declaration, "scoped_identifier", "identifier")?.text.replace(/\s/g, "") ?? "";
}
