import type { SyntaxNode } from "../../tree/node.js";
import type { Dialect, Rule, Scope } from "../dialect.js";
import { always, childOfType, field, leaf, membersOf, owner } from "../nodes.js";

const NAMESPACES = ["namespace_declaration", "file_scoped_namespace_declaration"];

export const csharp = (): Dialect => ({
  containers: "preproc_if preproc_elif preproc_else global_statement",
  definitions: {
    // Both forms of namespace leave their types without a parent, so that changing form changes nothing.
    [NAMESPACES.join(" ")]: (node, scope, walk) =>
      walk.enter(walk.define(field(node, "name"), "module", node, scope)?.body?.namedChildren, scope),
    "class_declaration struct_declaration record_declaration": defineClass,
    "interface_declaration enum_declaration": owner("type", isVisible, () => true),
    delegate_declaration: leaf("type", isVisible),
    "method_declaration constructor_declaration local_function_statement": leaf("function", isVisible),
    "enum_member_declaration parameter": leaf("field"),
    "property_declaration event_declaration": (node, scope, walk) => {
      const body = field(node, "accessors") ?? field(node, "value");
      walk.define(field(node, "name"), "field", node, scope, { exported: isVisible(node, scope), body });
    },
    "operator_declaration conversion_operator_declaration indexer_declaration destructor_declaration":
      defineUnnamed,
    "field_declaration event_field_declaration": (node, scope, walk) => {
      const exported = isVisible(node, scope);
      for (const part of childOfType(node, "variable_declaration")?.namedChildren ?? [])
        if (part.type === "variable_declarator")
          walk.define(field(part, "name"), "field", node, scope, { exported });
    },
  },
  imports: {
    using_directive: (node) => [
      {
        specifier: node.namedChildren.at(-1)?.text ?? "",
        names: [{ imported: "*", local: field(node, "name")?.text ?? null }],
      },
    ],
  },
  guards: { preproc_if: always },
  names: "identifier",
  patterns: "tuple_pattern",
  roles: {
    binding: `parameter.name variable_declarator.name foreach_statement.left catch_declaration.name type_parameter.name
      declaration_expression.name declaration_pattern.name local_function_statement.name from_clause.name
      parameter_list.name`,
    key: "argument.name attribute_argument.name tuple_element.name",
    type: `variable_declaration.type parameter.type property_declaration.type method_declaration.returns base_list
      type_argument_list object_creation_expression.type cast_expression.type typeof_expression.type attribute.name
      catch_declaration.type declaration_pattern.type foreach_statement.type as_expression.right array_type.type`,
  },
  accessors: "?. !. :: -> .",
  namespace: (root) =>
    field(childOfType(root, ...NAMESPACES) ?? root.descendantsOfType(NAMESPACES)[0], "name")?.text ?? null,
});

const defineClass: Rule = (node, scope, walk) => {
  const type = walk.define(field(node, "name"), "class", node, scope, { exported: isVisible(node, scope) });
  if (!type) return;
  // The other files of a partial class can use even its private members.
  walk.enter(type.body?.namedChildren, membersOf(type, modifiersOf(node).includes("partial")));
  if (node.type === "record_declaration")
    walk.enter(childOfType(node, "parameter_list")?.namedChildren, membersOf(type, true));
};

const defineUnnamed: Rule = (node, scope, walk) => {
  const { children } = node;
  const at = children.findIndex(({ type }) => type === "operator" || type === "this" || type === "~");
  const keyword = children[at];
  const rest = keyword?.type === "this" ? "" : children[at + 1]?.text;
  const name = keyword?.type === "operator" ? `operator ${rest}` : `${keyword?.type}${rest}`;
  const body = field(node, "body") ?? field(node, "accessors") ?? field(node, "value");
  walk.define(keyword, "method", node, scope, { name, body, exported: isVisible(node, scope) });
};

function isVisible(node: SyntaxNode, scope: Scope): boolean {
  return scope.open || modifiersOf(node).some((word) => /^(?:public|internal|protected)$/.test(word));
}

function modifiersOf(node: SyntaxNode): string[] {
  return node.namedChildren.filter(({ type }) => type === "modifier").map(({ text }) => text);
}
