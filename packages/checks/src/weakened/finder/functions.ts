import { isTestFile } from "../../kit/paths.js";
import { annotationsStart, groupEnd, indentedEnd } from "./blocks.js";
import { ahead, argumentsAt, type Code, codeAt, lineAround, maskedOf, past, previous } from "./code.js";
import type { Declaration, Mark } from "./model.js";

const MACRO =
  /^[ \t]*(?:DOCTEST_|CATCH_)?((?:TYPED_)?TEST(?:_[FP])?|(?:TEMPLATE_)?TEST_CASE\w*|SCENARIO|SECTION|SUBCASE|TEST_SUITE|BOOST_\w+_TEST_CASE|START_TEST|RUN_TEST) ?\(/gm;

/** Tests that are functions, known by their names or annotations, and the types that hold them. */
export function declaredAsFunctions(code: Code): Declaration[] {
  const { declarations, annotation, isTestIn, isSuite, style } = code.rules;
  const found: Declaration[] = style === "macros" ? macros(code) : [];
  const isUnannotatedTest = isTestFile(code.path) ? isTestIn?.(code.masked) : undefined;
  let localUntil = 0;
  for (const match of declarations ? code.masked.matchAll(declarations) : []) {
    const { 0: whole, 1: written, 2: type, index: at } = match;
    if (at < localUntil || code.masked[at - 1] === ".") continue;
    const after = at + whole.length;
    const name = type ?? code.text.slice(after - (written?.length ?? 0), after).replaceAll("`", "");
    const range = rangeOf(code, at, after);
    if (!range) continue;
    if (!type) localUntil = range.end;
    const start = annotationsStart(code, at);
    const modifiers = maskedOf(code, { start, end: at });
    const comment = code.text.slice(previous(code, start) + 1, start);
    const isCollected = type
      ? (isSuite?.(name, code.masked.slice(after, after + 300)) ?? true)
      : annotation?.test(modifiers) || isUnannotatedTest?.({ name, modifiers, comment });
    if (!isCollected) {
      if (type) localUntil = range.end;
      continue;
    }
    found.push({ kind: type ? "suite" : "test", name, named: true, start, at, marks: [], ...range });
  }
  return found;
}

function rangeOf(code: Code, at: number, after: number): { body: number; end: number } | null {
  const opener = code.rules.blocks === "indentation" ? ":" : "{";
  for (let body = after; body < after + 5000 && body < code.masked.length; body = past(code, body)) {
    const character = code.masked[body];
    if (character === opener)
      return { body, end: opener === ":" ? indentedEnd(code, at) : groupEnd(code, body) };
    if (character === ";" || character === "}") break;
    if (character === "=" && opener === "{") return { body, end: indentedEnd(code, at) };
  }
  return null;
}

function macros(code: Code): Declaration[] {
  return [...code.masked.matchAll(MACRO)].flatMap(({ 0: whole, 1: macro, index }) => {
    const open = index + whole.length - 1;
    const close = past(code, open);
    const brace = ahead(code, close, /^\s*\{/);
    const isContinued = code.text[lineAround(code, open).end - 1] === "\\";
    if (isContinued || (!brace && macro !== "RUN_TEST")) return [];
    const body = close + (brace?.[0].length ?? 1) - 1;
    const parts = argumentsAt(code, open).map((part) => codeAt(code, part));
    const title = parts.map((part) => /^"(.*?)"/.exec(part)?.[1]).find(Boolean);
    const hidden = codeAt(code, { start: open, end: close }).matchAll(
      /\bDISABLED_|\[(?:\.\w*|!hide|!mayfail|!shouldfail)\]| ?\* ?doctest::(?:skip|may_fail|should_fail)\((?:true)?\)| ?\* ?[\w:]+::disabled\(\)/g,
    );
    const marks = [...hidden].map(({ 0: text, index: offset }): Mark => {
      const effect = text.includes("fail") ? "expected-failure" : "skip";
      return { effect, start: open + offset, end: open + offset + text.length };
    });
    const at = index + whole.search(/\S/);
    const name = title ?? parts.join(".").replaceAll("DISABLED_", "");
    const end = brace ? groupEnd(code, body) : close;
    const kind = macro === "TEST_SUITE" ? "suite" : "test";
    return { kind, name, named: false, start: at, at, body, end, marks };
  });
}
