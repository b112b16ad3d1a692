import { isTestFile } from "../../kit/paths.js";
import { annotationsStart, groupEnd, indentedEnd } from "./blocks.js";
import { ahead, argumentsAt, type Code, lineAround, maskedOf, past, previous, textOf } from "./code.js";
import type { Dialect } from "./dialects.js";
import type { Declaration, Mark } from "./model.js";

const TYPE = "|\\b(?:class|object|struct|mod) +(\\w+)";
// The groups are the name of a function and that of a type.
const DEFINITIONS: Partial<Record<Dialect, string>> = {
  python: "\\bdef +(\\w+)|\\bclass +(\\w+)",
  go: "^func +(?:\\([^)\\n]*\\) *)?(\\w+)",
  rust: "\\bfn +(\\w+)|\\bmod +(\\w+)",
  jvm: `\\b(?:void|fun|def) +(\\w+|\`[^\`\\n]*\`)${TYPE}`,
  csharp: `\\b(?:void|\\w*Task(?:<[^(\\n]{1,80}>)?|IEnumerator|int|string|bool) +(\\w+)(?= ?[(<])${TYPE}`,
  php: `\\bfunction +(\\w+)${TYPE}`,
  swift: `\\bfunc +(\\w+)${TYPE}`,
  c: "\\bvoid +(test\\w*)(?= ?\\((?:void)?\\))",
};
const ANNOTATED: Partial<Record<Dialect, RegExp>> = {
  rust: /#\[(?:\w+::)*(?:\w+_test|test|rstest|test_case|quickcheck|proptest)\b/,
  jvm: /@(?:\w+\.)*(?:\w*Test|TestFactory|TestTemplate|Theory|Property)\b/,
  csharp: /[[,] ?(?:\w+\.)*(?:\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|\w*TestMethod|UnityTest)\b/,
  php: /#\[(?:[\w\\]*\\)?Test\b/,
  swift: /@Test\b/,
};
const MACRO =
  /^[ \t]*(?:DOCTEST_|CATCH_)?((?:TYPED_)?TEST(?:_[FP])?|(?:TEMPLATE_)?TEST_CASE\w*|SCENARIO|SECTION|SUBCASE|TEST_SUITE|BOOST_\w+_TEST_CASE|START_TEST|RUN_TEST) ?\(/gm;

/** Tests that are functions, known by their names or annotations, and the types that hold them. */
export function declaredAsFunctions(code: Code): Declaration[] {
  const pattern = DEFINITIONS[code.dialect];
  const found: Declaration[] = code.dialect === "c" ? macros(code) : [];
  const byName = nameRule(code);
  let localUntil = 0;
  for (const match of pattern ? code.masked.matchAll(new RegExp(pattern, "gm")) : []) {
    const { 0: whole, 1: written, 2: type, index: at } = match;
    if (at < localUntil || code.masked[at - 1] === ".") continue;
    const after = at + whole.length;
    const name = type ?? code.text.slice(after - (written?.length ?? 0), after).replaceAll("`", "");
    const range = rangeOf(code, at, after);
    if (!range) continue;
    if (!type) localUntil = range.end;
    const start = annotationsStart(code, at);
    const head = maskedOf(code, { start, end: at });
    const isTest = () => ANNOTATED[code.dialect]?.test(head) || byName(name, head, start);
    if (type ? !isCollected(code, name, after) : !isTest()) {
      if (type) localUntil = range.end;
      continue;
    }
    found.push({ kind: type ? "suite" : "test", name, named: true, start, at, marks: [], ...range });
  }
  return found;
}

function nameRule(code: Code): (name: string, head: string, start: number) => boolean {
  if (code.dialect === "rust" || code.dialect === "csharp" || !isTestFile(code.path)) return () => false;
  if (code.dialect === "go") return (name) => /^(?:Test|Fuzz|Example)(?![a-z]|Main$)/.test(name);
  if (code.dialect === "jvm") {
    if (/^@Test\b/m.test(code.masked) && code.masked.includes("org.testng"))
      return (_name, head) => /\bpublic\b/.test(head) && !/@(?:Before|After)/.test(head);
    const isJUnit3 =
      /\bextends +[\w.]*Test/.test(code.masked) &&
      !/\borg\.(?:junit\.(?:Test|jupiter|\*)|testng)/.test(code.masked);
    return (name, head) => isJUnit3 && name.startsWith("test") && /\bpublic\b/.test(head);
  }
  return (name, head, start) => {
    if (/\b(?:private|protected|fixture)\b/.test(head)) return false;
    const comment = code.dialect === "php" ? code.text.slice(previous(code, start) + 1, start) : "";
    return name.startsWith("test") || /@test\b/.test(comment);
  };
}

/** Python runs the tests of a class that is named for them, has a base, or is a base itself. */
function isCollected(code: Code, name: string, after: number): boolean {
  if (code.dialect !== "python" || /^Test|Mixin|Base|Common/.test(name)) return true;
  return /Tests?$/.test(name) || ahead(code, after, /^\((?!\)|object\))/) !== null;
}

function rangeOf(code: Code, at: number, after: number): { body: number; end: number } | null {
  const opener = code.dialect === "python" ? ":" : "{";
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
    const parts = argumentsAt(code, open).map((part) => textOf(code, part));
    const title = parts.map((part) => /^"(.*?)"/.exec(part)?.[1]).find(Boolean);
    const hidden = textOf(code, { start: open, end: close }).matchAll(
      /\bDISABLED_|\[(?:\.\w*|!hide|!mayfail|!shouldfail)\]| ?\* ?doctest::(?:skip|may_fail|should_fail)\((?:true)?\)| ?\* ?[\w:]+::disabled\(\)/g,
    );
    const marks = [...hidden].map(({ 0: text, index: offset }): Mark => {
      const effect = text.includes("fail") ? "expected-failure" : "skip";
      return { effect, start: open + offset, end: open + offset + text.length };
    });
    const at = index + whole.search(/\S/);
    const name = title ?? parts.join(".").replaceAll("DISABLED_", "");
    const end = brace ? groupEnd(code, body) : close;
    return {
      kind: macro === "TEST_SUITE" ? "suite" : "test",
      name,
      named: false,
      start: at,
      at,
      body,
      end,
      marks,
    };
  });
}
