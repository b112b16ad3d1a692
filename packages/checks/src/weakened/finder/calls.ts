import type { TestEffect } from "@vetdiff/syntax";
import { isTestFile } from "../../kit/paths.js";
import { groupEnd } from "./blocks.js";
import {
  ahead,
  argumentsAt,
  type Code,
  codeAt,
  maskedOf,
  next,
  type OffsetRange,
  past,
  previous,
} from "./code.js";
import { type Declaration, effectOf, type Mark } from "./model.js";

const SUITE = /describe|context|suite|when|module/i;
const FUNCTION = /^(?:async\b|function\b|func\b|fn\b|static\b|[\w$]+\s*=>|\([^)]*\)[^=]{0,80}=>|\w+\(.*=>)/s;
const MODIFIERS = new Map<string, TestEffect | null>([
  ["only", "focus"],
  ...["skip", "todo", "fixme", "ignore"].map((name) => [name, "skip"] as const),
  ...["failing", "fails", "fail"].map((name) => [name, "expected-failure"] as const),
  ...["describe", "concurrent", "sequential", "serial", "parallel", "shuffle", "cb", "effect"].map(
    (name) => [name, null] as const,
  ),
]);
const CURRIED = /^(?:each|for|skipIf|todoIf|runIf|if|prop)$/;

/** Tests that are declared by a call which takes a name and a function. */
export function declaredByCalls(code: Code): Declaration[] {
  const callee = code.rules.calls;
  if (!callee || (code.rules.style !== "jest" && !isTestFile(code.path))) return [];
  return [...code.masked.matchAll(callee)].flatMap((match) => declaration(code, match) ?? []);
}

function declaration(code: Code, match: RegExpExecArray): Declaration | null {
  const { 0: whole, 1: letter, 2: word = "", index: at } = match;
  if (/(?:function|\.)$/.test(code.masked.substring(previous(code, at) - 7, previous(code, at) + 1)))
    return null;
  const isQUnitModifier = whole.startsWith("QUnit.") && MODIFIERS.has(word);
  const chain = modifiers(code, at + (isQUnitModifier ? "QUnit" : whole).length);
  if (!chain) return null;
  const { open, marks } = chain;
  const from = at + whole.length - word.length;
  if (letter) marks.push({ effect: /f/i.test(letter) ? "focus" : "skip", start: from - 1, end: from });
  const parts = argumentsAt(code, open);
  const [first] = parts;
  if (!first) return null;
  const opening = code.masked[first.start] ?? "";
  const titled = /["'`]/.test(opening);
  const isDeno = whole.startsWith("Deno");
  const callback = parts.slice(isDeno ? 0 : 1).find((part) => FUNCTION.test(maskedOf(code, part)));
  const isPlain = isTestFile(code.path)
    ? callback || (titled && (parts.length > 1 || (marks.length > 0 && !letter) || word === "it"))
    : callback && titled && (!letter || /\b(?:describe|expect)\(/.test(code.masked));
  if (!isPlain && !isDeno) return null;
  const options = parts.slice(0, 2).filter(({ start }) => code.masked[start] === "{");
  if (code.rules.style === "jest" && (callback || isDeno || parts.length > 2))
    for (const { start } of options) marks.push(...optionMarks(code, start));
  if (code.rules.style === "ginkgo") marks.push(...parts.flatMap((part) => decoratorMarks(code, part)));
  // A test with a title and no function never runs.
  if (parts.length === 1 && word === "it" && code.rules.style === "jest" && marks.length === 0)
    marks.push({ effect: "skip", start: open, end: open });
  const written = codeAt(code, first);
  const title = opening === "{" ? (/\bname: *(.*?),?$/m.exec(written.slice(0, 500))?.[1] ?? "") : written;
  const brace = callback ? (code.partner[callback.end - 1] ?? -1) : -1;
  return {
    kind: SUITE.test(word + maskedOf(code, { start: at, end: Math.min(open, at + 14) }).split("(")[0])
      ? "suite"
      : "test",
    name: (title.split("\n")[0] ?? "").replace(/^["'`]|["'`]$/g, ""),
    named: false,
    start: at,
    at,
    body: brace > open && code.masked[brace] === "{" ? brace : (callback?.start ?? first.end),
    end: chainEnd(code, groupEnd(code, open)),
    marks,
  };
}

/** Reads `.concurrent.skipIf(…).each(…)` up to the bracket that takes the test's name. */
function modifiers(code: Code, offset: number): { open: number; marks: Mark[] } | null {
  const marks: Mark[] = [];
  let at = offset;
  for (let member = memberAt(code, at); member; member = memberAt(code, at)) {
    const [start, name = ""] = [at, member[1]];
    at += member[0].length;
    let effect = MODIFIERS.get(name);
    if (CURRIED.test(name)) {
      at += ahead(code, at, /^<[^(`]*>/)?.[0].length ?? 0;
      const end = code.masked[at] === "`" ? code.masked.indexOf("`", at + 1) + 1 : past(code, at);
      const condition = maskedOf(code, { start: at + 1, end: end - 1 });
      effect = /if$/i.test(name) ? effectOf(condition, /^(?:run)?if$/i.test(name)) : null;
      at = Math.max(at, end);
    } else if (effect === undefined) return null;
    if (effect) marks.push({ effect, start, end: at });
  }
  // The last branch of `(isSupported ? it : it.skip)(…)`.
  if (ahead(code, at, /^\)\(/))
    return { open: at + 1, marks: [{ effect: "conditional", start: offset, end: at }] };
  at = next(code, at + (ahead(code, at, /^<[^(]*>/)?.[0].length ?? 0));
  return code.masked[at] === "(" ? { open: at, marks } : null;
}

/** `.skip` or `["skip"]`. */
function memberAt(code: Code, offset: number): RegExpExecArray | null {
  const subscript = /^\[\s*["'`](\w+)["'`]\s*\]/;
  return ahead(code, offset, /^\s*\.(\w+)/) ?? subscript.exec(code.text.slice(offset, offset + 40));
}

function optionMarks(code: Code, open: number): Mark[] {
  return argumentsAt(code, open).flatMap((part) => {
    const [, key, value = "skip"] =
      /^(only|skip|todo|ignore|fails)(?:\s*:\s*(.*))?$/s.exec(maskedOf(code, part)) ?? [];
    const effect = key && (/^["'`]/.test(value) ? "skip" : effectOf(value));
    if (!effect || (key === "only" && effect !== "skip")) return [];
    return { ...part, effect: key === "only" ? "focus" : key === "fails" ? "expected-failure" : effect };
  });
}

function decoratorMarks(code: Code, part: OffsetRange): Mark[] {
  const word = /^(?:ginkgo\.)?(Focus|Pending)$/.exec(maskedOf(code, part))?.[1];
  return word ? [{ ...part, effect: word === "Focus" ? "focus" : "skip" }] : [];
}

/** Pest goes on after the call: `->with(…)->skip()`. */
function chainEnd(code: Code, offset: number): number {
  let end = offset;
  for (let link = ahead(code, end, /^\s*->\w+\(/); link; link = ahead(code, end, /^\s*->\w+\(/))
    end = past(code, end + link[0].length - 1);
  return end;
}
