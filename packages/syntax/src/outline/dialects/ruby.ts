import type { SyntaxNode } from "../../tree/node.js";
import type { Dialect, FoundImport, Rule } from "../dialect.js";
import { always, everything, field, leaf, literal, membersOf } from "../nodes.js";

const CONDITIONS = "if unless if_modifier unless_modifier case begin";

export const ruby = (): Dialect => ({
  containers: `${CONDITIONS} body_statement then else elsif when rescue ensure`,
  definitions: {
    "class module": defineOwner,
    singleton_class: (node, scope, walk) => walk.enter([field(node, "body")], { ...scope, open: true }),
    method: leaf("function"),
    singleton_method: leaf("method", () => true),
    alias(node, scope, walk) {
      const name = field(node, "name");
      walk.define(name, "function", node, scope, { name: name?.text.replace(/^:/, "") ?? "" });
    },
    identifier({ text }, scope) {
      if (text === "private" || text === "public" || text === "protected") scope.open = text !== "private";
    },
    "assignment operator_assignment": (node, scope, walk) => {
      for (const name of walk.namesIn(field(node, "left"))) {
        if (name.type !== "constant") continue;
        walk.define(name, "variable", node, { ...scope, inType: false, open: true });
        const block = field(field(node, "right"), "block");
        if (block?.type === "do_block")
          walk.enter([field(block, "body")], membersOf({ name: name.text }, true));
      }
    },
    call: defineByCall,
  },
  imports: { call: readRequire },
  guards: {
    [`${CONDITIONS} rescue_modifier conditional`]: always,
    body_statement: (node) => (node.namedChildren.at(-1)?.type === "rescue" ? always() : null),
  },
  names: "identifier constant",
  patterns: `left_assignment_list rest_assignment destructured_parameter optional_parameter.name keyword_parameter.name
    splat_parameter.name hash_splat_parameter.name block_parameter.name`,
  roles: {
    binding: `method_parameters block_parameters lambda_parameters assignment.left for.pattern exception_variable
      method.name singleton_method.name`,
    call: "call.method",
    type: "superclass exceptions",
  },
  accessors: "&. :: .",
});

const defineOwner: Rule = (node, scope, walk) => {
  const written = field(node, "name");
  const outer = field(written, "scope");
  const parent = (field(outer, "name") ?? outer)?.text ?? scope.parent;
  const kind = node.type === "class" ? "class" : "module";
  const defined = walk.define(field(written, "name") ?? written, kind, node, scope, {
    parent,
    exported: true,
  });
  if (defined) walk.enter([defined.body], membersOf(defined, true));
};

const defineByCall: Rule = (node, scope, walk) => {
  const method = field(node, "method")?.text ?? "";
  const given = field(node, "arguments")?.namedChildren ?? [];
  const symbols = given.filter(({ type }) => type === "simple_symbol");
  const define = (symbol: SyntaxNode, kind: "field" | "method", body: SyntaxNode | null) =>
    walk.define(symbol, kind, node, scope, { name: symbol.text.slice(1), body });
  if (/^[cm]?attr(?:_reader|_writer|_accessor|ibute)?$/.test(method))
    for (const symbol of symbols) define(symbol, "field", null);
  else if (/^(?:alias_method|define_method)$/.test(method) && symbols[0])
    define(symbols[0], "method", field(node, "block"));
  else if (/^(?:private|public|protected|module_function|private_class_method)$/.test(method))
    walk.enter(given, { ...scope, open: !method.startsWith("private") });
  else if (/^(?:class_methods|included|helpers|refine|(?:class|module)_eval)$/.test(method))
    walk.enter([field(field(node, "block"), "body")], { ...scope });
};

function readRequire(node: SyntaxNode, text: string): FoundImport[] {
  if (
    !/^(?:require|autoload)/.test(text.slice(node.startIndex, node.startIndex + 8)) ||
    field(node, "receiver")
  )
    return [];
  const method = field(node, "method")?.text;
  const path = literal(field(node, "arguments")?.namedChildren.at(-1));
  if (!path || !/^(?:require|require_relative|autoload)$/.test(method ?? "")) return [];
  const specifier = method === "require_relative" && !/^\.{0,2}\//.test(path) ? `./${path}` : path;
  return [{ specifier, names: everything(), kind: method === "autoload" ? "dynamic" : "static" }];
}
