import type { Reference } from "@vetdiff/syntax";
import { covers } from "@vetdiff/syntax";
import { escapeRegExp } from "@vetdiff/utils";
import type { Module } from "../modules/project.js";
import { MAX_LINE } from "../words.js";
import { isType } from "./bases.js";

/** What a file shows of the object on which a member is used. */
export interface Receiver {
  /** Its type, as it is written, when every declaration of it gives the same one. */
  type: string | null;
  /** The first name of each value that it is given: `requests` for `requests.Session()`. */
  origins: string[];
}

export const SELF = ["this", "$this", "self", "Self", "cls", "static"];
const TYPE = String.raw`((?:\w+(?:\.|::|\\))*[A-Z]\w*)`;
const ARGUMENTS = String.raw`\((?:[^()]|\([^()]*\))*\)`;
// `new Cart(…)`, `Cart(…)`, `&Cart{…}`, `Cart.new`, `Cart::new(…)` and Go's `NewCart(…)`.
const CREATION = String.raw`(?:new |&)?${TYPE}(?:<[^()]*>)?(?:(?:\.|::)(?:new|default)\b(?:${ARGUMENTS})?|${ARGUMENTS}|\s?\{[^{}]*\}|\s?[({]$)`;
const CREATES = new RegExp(String.raw`^${CREATION}\s*(?:;|$)`);

/** Reads the declarations of the receiver in the function around the use, or else in its file. */
export function receiverOf(user: Module, { qualifier, name, line }: Reference): Receiver {
  const around = user.definitions.findLast((each) => covers(each, line) && each.body);
  if (qualifier === null || SELF.includes(qualifier))
    return { type: around && isType(around) ? around.name : (around?.parent ?? null), origins: [] };
  const code = (from: number, to?: number) =>
    user.source.code.slice(from - 1, to).map((text) => text.slice(0, MAX_LINE).trimEnd());
  if (qualifier === "" || qualifier.endsWith(".new")) {
    // `new Cart().total()` or `(new Cart())->total()`, but not `check(new Cart()).total()`.
    const chained = new RegExp(
      String.raw`(?<![\w.>)\]])(?:${CREATION}|\(${CREATION}\))(?:\.|->)${escapeRegExp(name)}\b`,
    );
    const [, bare, bracketed] = chained.exec(code(line, line)[0] ?? "") ?? [];
    return { type: createdType(user, bare ?? bracketed), origins: [] };
  }
  const [, self, variable] = /^(\$?(?:this|self)(?:\.|->))?([\w$@#]+)$/.exec(qualifier) ?? [];
  if (!variable) return { type: null, origins: qualifier.split(/\W+/, 1) };
  const bindings = user.references.filter((each) => each.name === variable && each.role === "binding");
  const isLocal = !self && around && bindings.some((each) => covers(around, each.line));
  const lines = isLocal ? code(around.line, around.endLine) : code(1);
  const declarations = lines.flatMap((text) =>
    text.includes(variable) ? declarationIn(user, text, variable) : [],
  );
  const [type = null, ...others] = new Set(declarations.map((each) => each.type));
  return {
    type: others.length === 0 ? type : null,
    origins: declarations.length > 0 ? declarations.flatMap(({ origins }) => origins) : [variable],
  };
}

/** The type of what a module exports under a name, when the export creates it. */
export function typeOfExport({ source }: Module, name: string): string | null {
  const start =
    name === "default" || name === "*"
      ? String.raw`export default|module\.exports =`
      : `(?:export const )?${escapeRegExp(name)} =`;
  const exported = new RegExp(`^(?:${start}) (.*)`);
  const value = source.code
    .map((text) => exported.exec(text.slice(0, MAX_LINE).trimEnd())?.[1])
    .findLast(Boolean);
  return CREATES.exec(value ?? "")?.[1] ?? null;
}

function declarationIn(user: Module, text: string, variable: string): Receiver[] {
  const word = String.raw`(?<![\w$])${escapeRegExp(variable)}`;
  const annotations = {
    colon: String.raw`${word}[?!]?: (?:&(?:mut )?)?${TYPE}(?:<[^()]*>)?\s*(?:[,)=;]|$)`,
    before: String.raw`(?<![\w<])${TYPE}(?:<[^()]*>)?[?*&]? [*&$]?${escapeRegExp(variable)}\s*[,)=;:({]`,
    after: String.raw`${word} \*?${TYPE}\s*(?:[,)=[]|$)`,
  };
  const { typePosition } = user.rules;
  const annotated = typePosition && new RegExp(annotations[typePosition]).exec(text)?.[1];
  if (annotated) return [{ type: annotated, origins: annotated.split(/\W+/, 1) }];
  const value = new RegExp(String.raw`${word}(?:, \w+)? :?= (?:await )?(.*)`).exec(text)?.[1];
  // `this.cart = cart` says nothing new.
  if (value === undefined || value.replace(/[$;]/g, "") === variable.replace(/[$@]/g, "")) return [];
  const origin = /^(?:new |&)?(\w+)/.exec(value)?.[1];
  return [{ type: createdType(user, CREATES.exec(value)?.[1]), origins: origin ? [origin] : [] }];
}

function createdType({ rules }: Module, written: string | undefined): string | null {
  return (rules.constructorPrefix ? written?.replace(rules.constructorPrefix, "") : written) ?? null;
}
