import { childOfType, field, literal, membersOf } from "../../outline/nodes.js";
import type { Details, Rule, Scope } from "../../rules/outline.js";
import type { SyntaxNode } from "../../tree/node.js";

const FUNCTION = /^(?:arrow_function|function_expression|generator_function)$/;
const WRAPPER = /^(?:parenthesized|as|satisfies|non_null)_expression$/;
const TARGET = /^(?:module\.exports(?:\.([\w$]+))?|exports\.([\w$]+)|([\w$]+)(\.prototype)?\.([\w$]+))$/;

/** The statement or member that defines something, with what a rule is given for it. */
type Site = Parameters<Rule>;

export const defineExported: Rule = (node, scope, walk) => {
  if (field(node, "source")) return;
  const exported = { ...scope, open: true, outer: node };
  const declaration = field(node, "declaration");
  const sign = node.children.find(({ type }) => type === "default" || type === "=");
  walk.enter([declaration], exported);
  if (sign && declaration) {
    const name = field(declaration, "name");
    if (name) defineAlias(name, name, [node, exported, walk], "default");
  } else if (sign)
    defineDefault(sign, field(node, "value") ?? node.namedChildren.at(-1) ?? null, [node, exported, walk]);
  for (const specifier of childOfType(node, "export_clause")?.namedChildren ?? []) {
    const name = field(specifier, "name");
    if (name)
      defineAlias(field(specifier, "alias") ?? name, name, [specifier, { ...exported, outer: null }, walk]);
  }
};

/** `module.exports = …`, `exports.a = …`, `A.prototype.b = …` and `a.b = function () {}`. */
export const defineAssigned: Rule = (node, scope, walk) => {
  const [left, right] = [field(node, "left"), field(node, "right")];
  let value = right;
  for (let depth = 0; value?.type === "assignment_expression" && depth < 20; depth++)
    value = field(value, "right");
  if (right?.type === "assignment_expression") walk.enter([right], scope);
  const target = left?.type === "member_expression" ? TARGET.exec(left.text) : null;
  const name = field(left, "property");
  if (!target || !name || !value) return;
  const [, ofModule, ofExports, parent, prototype] = target;
  const exported = { ...scope, open: true };
  if (parent) {
    if (prototype || FUNCTION.test(value.type))
      defineValue(name, value, [node, { ...exported, parent, inType: true }, walk]);
  } else if (ofModule || ofExports) defineExport(name, value, [node, exported, walk]);
  else if (value.type !== "object") defineDefault(name, value, [node, exported, walk]);
  else for (const member of value.namedChildren) defineMember(member, { ...exported, outer: null }, walk);
};

/** Defines a name as whatever its value is: a function, a class with its members, or a variable. */
export function defineValue(
  name: SyntaxNode | null,
  written: SyntaxNode | null,
  site: Site,
  details?: Details,
) {
  const [node, scope, walk] = site;
  let value = written;
  while (value && WRAPPER.test(value.type)) value = value.namedChildren[0] ?? null;
  const type = value?.type ?? "";
  const kind = FUNCTION.test(type) ? "function" : type === "class" ? "class" : "variable";
  const body = kind === "variable" ? null : field(value, "body");
  const defined = walk.define(name, kind, node, scope, { body, ...details });
  if (!defined) return;
  const members = membersOf(defined, defined.exported);
  if (kind === "class") walk.enter(body?.namedChildren, members);
  if (type !== "object" || scope.inType) return;
  for (const member of value?.namedChildren ?? []) {
    if (member.type === "method_definition") walk.enter([member], members);
    else if (FUNCTION.test(field(member, "value")?.type ?? "")) defineMember(member, members, walk);
  }
}

export function isVisible(member: SyntaxNode, scope: Scope): boolean {
  if (!scope.open || childOfType(member, "private_property_identifier")) return false;
  return childOfType(member, "accessibility_modifier")?.text !== "private";
}

function defineMember(...site: Site) {
  const [member, scope, walk] = site;
  const key = field(member, "key");
  if (member.type === "method_definition") walk.enter([member], scope);
  else if (member.type === "shorthand_property_identifier") defineAlias(member, member, site);
  else if (key && key.type !== "computed_property_name")
    defineExport(key, field(member, "value"), site, literal(key) ?? key.text);
}

function defineDefault(sign: SyntaxNode, value: SyntaxNode | null, site: Site) {
  const own = value && (FUNCTION.test(value.type) || value.type === "class") ? field(value, "name") : null;
  if (own) {
    defineValue(own, value, site);
    defineAlias(own, own, site, "default");
  } else defineExport(sign, value, site, "default");
}

function defineExport(at: SyntaxNode, value: SyntaxNode | null, site: Site, name = at.text) {
  if (value?.type === "identifier") defineAlias(at, value, site, name);
  else defineValue(at, value, site, { name });
}

/** Exports what `local` names, which may be defined further down. Under another name that is a new definition. */
function defineAlias(at: SyntaxNode, local: SyntaxNode, site: Site, name = literal(at) ?? at.text) {
  const [node, scope, walk] = site;
  walk.finally((topLevel) => {
    const targets = topLevel(local.text);
    if (name === local.text || name === "default") for (const target of targets) target.exported = true;
    if (name === local.text && targets.length > 0) return;
    walk.define(at, targets[0]?.kind ?? "variable", node, scope, {
      name,
      used: at.startIndex === local.startIndex,
    });
  });
}
