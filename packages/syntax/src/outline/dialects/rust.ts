import type { SyntaxNode } from "../../tree/node.js";
import type { Dialect, FoundImport, Rule, Scope } from "../dialect.js";
import { childOfType, field, lastOf, leaf, membersOf, owner } from "../nodes.js";

const MAX_PATH = 1000;

export const rust = (): Dialect => ({
  closed: true,
  containers: "foreign_mod_item declaration_list",
  definitions: {
    "function_item function_signature_item": leaf("function", isPublic),
    "const_item static_item": leaf("variable", isPublic),
    "type_item associated_type": leaf("type", isPublic),
    "struct_item union_item": owner("class", isPublic, () => false),
    "enum_item trait_item": owner("type", isPublic),
    mod_item: owner("module", isPublic, () => false),
    "enum_variant field_declaration": leaf("field", isPublic),
    macro_definition: leaf("macro", () => true),
    impl_item: enterImpl,
  },
  imports: {
    use_declaration: (node, text) => readUse(node).map((found) => ({ ...found, ...guardOf(node, text) })),
    extern_crate_declaration: (node, text) => [
      {
        ...lastOf(field(node, "name")?.text ?? "", "::", field(node, "alias")?.text),
        ...guardOf(node, text),
      },
    ],
    mod_item: (node, text) =>
      field(node, "body")
        ? []
        : [{ ...lastOf(field(node, "name")?.text ?? "", "::"), kind: "module", ...guardOf(node, text) }],
  },
  guards: { mod_item: (node, text) => (guardOf(node, text).guarded ? "guarded" : null) },
  names: "identifier type_identifier field_identifier shorthand_field_identifier",
  patterns: `tuple_pattern slice_pattern ref_pattern mut_pattern reference_pattern or_pattern captured_pattern
    struct_pattern field_pattern.pattern tuple_struct_pattern`,
  roles: {
    binding: `parameter.pattern closure_parameters let_declaration.pattern for_expression.pattern let_condition.pattern
      match_pattern function_item.name lifetime label`,
    key: "field_initializer.field field_pattern.name field_declaration.name",
  },
  capitalsAreUses: true,
  accessors: ":: .",
});

function isPublic(node: SyntaxNode, scope: Scope): boolean {
  return scope.open || childOfType(node, "visibility_modifier") !== null;
}

const enterImpl: Rule = (node, _, walk) => {
  let type = field(node, "type");
  for (let inner = type; inner; inner = field(inner, "type") ?? field(inner, "name")) type = inner;
  const members = membersOf({ name: type?.text ?? "" }, field(node, "trait") !== null);
  walk.enter(field(node, "body")?.namedChildren, members);
};

/** One import for each module that a nested list takes names from. */
function readUse(node: SyntaxNode): FoundImport[] {
  const kind = childOfType(node, "visibility_modifier") ? "re-export" : "static";
  const found = new Map<string, FoundImport>();
  const pending: [SyntaxNode | null, string][] = [[field(node, "argument"), ""]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [part, prefix] = next;
    if (!part || part.type.endsWith("comment") || prefix.length > MAX_PATH) continue;
    const joined = (path: SyntaxNode | null) =>
      [prefix, path?.text.replace(/\s/g, "")].filter(Boolean).join("::");
    if (part.type === "use_list")
      for (const child of [...part.namedChildren].reverse()) pending.push([child, prefix]);
    else if (part.type === "scoped_use_list")
      pending.push([field(part, "list"), joined(field(part, "path"))]);
    else {
      const path = joined(part.type === "use_as_clause" ? field(part, "path") : part);
      const alias = field(part, "alias")?.text;
      const { specifier, names } = lastOf(path.replace(/::self$/, ""), "::", alias);
      if (!found.get(specifier)?.names.push(...names)) found.set(specifier, { specifier, names, kind });
    }
  }
  return [...found.values()];
}

/** `cfg` may leave the item out, and `path` says that its file is somewhere else. */
function guardOf(node: SyntaxNode, text: string): { guarded?: true } {
  if (!text.slice(Math.max(0, node.startIndex - 500), node.startIndex).includes("#[")) return {};
  for (let above = node.previousNamedSibling; above; above = above.previousNamedSibling) {
    if (above.type !== "attribute_item" && !above.type.endsWith("comment")) break;
    if (/^#\[\s*(?:cfg|cfg_attr|path)\b/.test(above.text)) return { guarded: true };
  }
  return {};
}
