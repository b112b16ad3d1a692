import { alwaysGuarded, childOfType, field, leaf, membersOf, owner } from "../../outline/nodes.js";
import type { OutlineRules, Rule } from "../../rules/outline.js";
import { defineAssigned, defineExported, defineValue, isVisible } from "./exports.js";
import { readCall, readExport, readImport, requiredBy } from "./imports.js";

const FUNCTIONS = "function_declaration generator_function_declaration function_signature";
const CLASSES = "class_declaration abstract_class_declaration";
const METHODS = "method_definition method_signature abstract_method_signature";

/** JavaScript, TypeScript and TSX. */
export const outline = (): OutlineRules => ({
  closed: true,
  isExported: isVisible,
  containers: `expression_statement statement_block if_statement else_clause try_statement catch_clause
    finally_clause`,
  definitions: {
    export_statement: defineExported,
    assignment_expression: defineAssigned,
    ambient_declaration: (node, scope, walk) =>
      walk.enter(node.namedChildren, { ...scope, outer: scope.outer ?? node }),
    [FUNCTIONS]: leaf("function"),
    [CLASSES]: owner("class"),
    interface_declaration: owner("type"),
    "internal_module module": owner("module", (node) => field(node, "name")?.type === "string"),
    [METHODS]: defineMethod,
    "lexical_declaration variable_declaration": defineVariables,
    property_signature: leaf("field"),
    "public_field_definition field_definition": (node, scope, walk) => {
      const name = field(node, "name") ?? field(node, "property");
      defineValue(name, field(node, "value"), [node, scope, walk]);
    },
    type_alias_declaration(node, scope, walk) {
      const body = field(node, "value");
      const type = walk.define(field(node, "name"), "type", node, scope, { body });
      if (type && body?.type === "object_type")
        walk.enter(body.namedChildren, membersOf(type, type.exported));
    },
    enum_declaration(node, scope, walk) {
      const type = walk.define(field(node, "name"), "type", node, scope);
      if (!type) return;
      for (const member of type.body?.namedChildren ?? [])
        if (member.type !== "comment")
          walk.define(field(member, "name") ?? member, "field", member, membersOf(type, type.exported));
    },
  },
  imports: { import_statement: readImport, export_statement: readExport, call_expression: readCall },
  importParents: `await_expression parenthesized_expression member_expression variable_declarator spread_element
    assignment_expression`,
  guards: {
    "try_statement if_statement ternary_expression switch_statement binary_expression": alwaysGuarded,
  },
  names: `identifier type_identifier property_identifier private_property_identifier shorthand_property_identifier
    shorthand_property_identifier_pattern`,
  patterns: `object_pattern array_pattern rest_pattern pair_pattern.value assignment_pattern.left
    object_assignment_pattern.left required_parameter.pattern optional_parameter.pattern`,
  roles: {
    binding: `variable_declarator.name formal_parameters arrow_function.parameter catch_clause.parameter
      for_in_statement.left function_declaration.name generator_function_declaration.name function_expression.name
      generator_function.name class_declaration.name class.name type_parameter.name type_alias_declaration.name
      interface_declaration.name enum_declaration.name mapped_type_clause.name index_signature.name`,
    key: `pair.key pair_pattern.key method_definition.name method_signature.name property_signature.name
      public_field_definition.name field_definition.property jsx_attribute`,
  },
  accessors: "?. !. .",
});

const defineVariables: Rule = (node, scope, walk) => {
  const declarators = node.namedChildren.filter(({ type }) => type === "variable_declarator");
  for (const declarator of declarators) {
    const [pattern, value] = [field(declarator, "name"), field(declarator, "value")];
    if (!scope.open && requiredBy(value)) continue;
    const own = { ...scope, outer: declarators.length === 1 ? (scope.outer ?? node) : null };
    if (pattern?.type === "identifier") defineValue(pattern, value, [declarator, own, walk]);
    else for (const name of walk.namesIn(pattern)) walk.define(name, "variable", declarator, own);
    if (value?.type === "assignment_expression") walk.enter([value], own);
  }
};

const defineMethod: Rule = (node, scope, walk) => {
  const name = field(node, "name");
  const used = name?.type === "computed_property_name";
  if (walk.define(name, "function", node, scope, { used })?.name !== "constructor") return;
  for (const parameter of field(node, "parameters")?.namedChildren ?? []) {
    if (childOfType(parameter, "accessibility_modifier") || parameter.children[0]?.type === "readonly")
      walk.define(field(parameter, "pattern"), "field", parameter, scope);
  }
};
