import type { SyntaxNode } from "../../tree/node.js";
import type { Dialect } from "../dialect.js";
import { always, childOfType, everything, field, leaf, owner } from "../nodes.js";

export const python = (): Dialect => ({
  containers: `expression_statement block if_statement elif_clause else_clause try_statement except_clause
    finally_clause with_statement for_statement while_statement match_statement case_clause`,
  definitions: {
    function_definition: leaf("function"),
    class_definition: owner("class"),
    decorated_definition: (node, scope, walk) =>
      walk.enter([field(node, "definition")], { ...scope, outer: node }),
    type_alias_statement(node, scope, walk) {
      walk.define(field(node, "left")?.descendantsOfType(["identifier"])[0], "type", node, scope);
    },
    assignment(node, scope, walk) {
      const value = field(node, "right");
      const body = value?.type === "lambda" ? field(value, "body") : null;
      for (const name of walk.namesIn(field(node, "left")))
        walk.define(name, body ? "function" : "variable", node, scope, { body });
      if (value?.type === "assignment") walk.enter([value], scope);
    },
  },
  imports: {
    import_statement: (node) =>
      namesOf(node).map(({ imported, local }) => ({
        specifier: imported,
        names: [{ imported: "*", local }],
      })),
    "import_from_statement future_import_statement": (node) => [
      {
        specifier: field(node, "module_name")?.text.replace(/\s/g, "") ?? "__future__",
        names: childOfType(node, "wildcard_import") ? everything() : namesOf(node),
      },
    ],
  },
  guards: {
    "try_statement with_statement else_clause elif_clause": always,
    if_statement: (node) =>
      /^(?:\w+\.)?TYPE_CHECKING$/.test(field(node, "condition")?.text ?? "") ? "types" : "guarded",
  },
  names: "identifier",
  patterns: `pattern_list tuple_pattern list_pattern list_splat_pattern dictionary_splat_pattern typed_parameter
    default_parameter.name typed_default_parameter.name as_pattern_target tuple list`,
  roles: {
    binding: `parameters lambda_parameters assignment.left for_statement.left for_in_clause.left as_pattern.alias
      named_expression.name function_definition.name class_definition.name`,
    key: "keyword_argument.name",
    type: "type",
  },
  accessors: ".",
});

function namesOf(statement: SyntaxNode) {
  return statement.childrenForFieldName("name").map((name) => {
    const imported = (field(name, "name") ?? name).text;
    return { imported, local: field(name, "alias")?.text ?? imported };
  });
}
