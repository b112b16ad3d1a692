import type { MarkerRule, TestEffect } from "@vetdiff/syntax";
import { isTestFile } from "../../kit/paths.js";
import { indentAt, statementEnd } from "./blocks.js";
import { ahead, argumentsAt, type Code, lineAround, lineAt, maskedOf, next, past, previous } from "./code.js";
import { effectOf, type Marker, type Test } from "./model.js";

type OwnerAt = (offset: number) => Test | null;

const RETURN = /\breturn(?: None| nil| done\(\)| Ok\(\(\)\))?(?= *(?:;|$))/gm;
const SET_UP = /\b(?:before(?:Each|All)?|BeforeEach|set[uU]p\w*|SetUp\w*)\b/;
const ALWAYS = /^\s*if[ (]+(?:true|True|1)\)? ?[:{]?\s*$/;

/** The annotations and statements that focus or skip a test. `whole` is false when lines are missing. */
export function findMarkers(code: Code, tests: readonly Test[], ownerAt: OwnerAt, whole: boolean): Marker[] {
  const markers: Marker[] = tests.flatMap((owner) => owner.marks.map((mark) => ({ ...mark, owner })));
  for (const rule of code.rules.markers) {
    for (const { 0: text, index: start } of code.masked.matchAll(rule.pattern)) {
      const owner = ownerAt(start);
      const marker = markerAt(code, rule, owner, start, start + text.length);
      if (!marker || (!owner && !isTestFile(code.path))) continue;
      const isFar = !whole && (!owner || lineAt(code, start) - lineAt(code, owner.at) > 3);
      const isUnsure = isFar && rule.place === "statement" && marker.effect === "skip";
      markers.push(isUnsure ? { ...marker, effect: "conditional" } : marker);
    }
  }
  for (const { 0: text, index: start } of code.masked.matchAll(RETURN)) {
    const owner = ownerAt(start);
    const end = start + text.length;
    const cutsShort = owner?.kind === "test" && /\w/.test(maskedOf(code, { start: end, end: owner.end - 3 }));
    if (cutsShort && isDirect(code, owner, start)) markers.push({ effect: "return", start, end, owner });
  }
  const tag = code.rules.files?.test(code.path) && code.rules.skipsFile?.exec(code.text);
  if (tag && previous(code, tag.index) < 0)
    markers.push({ effect: "skip", start: tag.index, end: tag.index + tag[0].length, owner: null });
  return markers.sort((a, b) => a.start - b.start);
}

function markerAt(
  code: Code,
  rule: MarkerRule,
  owner: Test | null,
  start: number,
  open: number,
): Marker | null {
  const isCall = /[([]/.test(code.masked[open] ?? "");
  const [first] = isCall ? argumentsAt(code, open) : [];
  let effect = resolve(rule.effect, first ? maskedOf(code, first) : "");
  let end = isCall ? past(code, open) : open;
  if (!effect || (rule.place === "annotation" && (!owner || start > owner.body))) return null;
  // Pest's marks follow the test's own call. The same words inside it are those of a collection or a query.
  if (code.masked.startsWith("->", start) && (!owner || code.enclosing[start] !== code.enclosing[owner.at]))
    return null;
  if (rule.place === "statement") {
    if (
      owner?.at === start ||
      /\b(?:def|func|function|define) +$/.test(code.masked.substring(start - 12, start))
    )
      return null;
    end = Math.max(end, statementEnd(code, start));
    const guard = code.rules.style === "rspec" && / (if|unless) (.*)/.exec(maskedOf(code, { start, end }));
    if (guard) effect = effectOf(guard[2] ?? "", guard[1] === "unless");
    if (!isDirect(code, owner, start) && !isInSetUp(code, start)) {
      if (owner?.kind !== "test") return null;
      if (effect === "skip") effect = "conditional";
    }
  }
  return effect && { effect, start, end, owner };
}

function resolve(effect: MarkerRule["effect"], argument: string): TestEffect | null {
  if (effect === "optional") return /^(?:$|["'`])/.test(argument) ? "skip" : effectOf(argument);
  return effect === "if" || effect === "unless" ? effectOf(argument, effect === "unless") : effect;
}

/** Whether the statement here runs whenever its test does. */
function isDirect(code: Code, owner: Test | null, offset: number): boolean {
  const line = lineAround(code, offset);
  const lead = code.masked.slice(line.start, offset).replace(/\breturn $/, "");
  const above = previous(code, line.start);
  const lineAbove = above < 0 ? "" : maskedOf(code, lineAround(code, above));
  // After `if (supported) return`, what follows is the other branch.
  const earlier = owner ? maskedOf(code, { start: owner.body, end: line.start }) : "";
  if (owner?.kind === "test" && /^[ \t]*(?:if\b.*\s+)?return\b/m.test(earlier) && /\bif\b/.test(earlier))
    return false;
  const isConstant = ALWAYS.test(lead) || (lead.trim() === "" && ALWAYS.test(lineAbove));
  if (isConstant) return true;
  if (code.rules.blocks) {
    if (lead.trim() !== "") return false;
    if (!owner) return lead === "";
    return lead.length === indentAt(code, next(code, lineAround(code, owner.body).end));
  }
  const open = code.enclosing[offset] ?? -1;
  const isBody =
    open === (owner?.body ?? -1) ||
    (owner &&
      open > owner.at &&
      (code.partner[open] ?? 0) < 0 &&
      lineAt(code, open) === lineAt(code, owner.at));
  if (!isBody || !/(?:^|[;{}])\s*$/.test(lead)) return false;
  const isBranch = /^[\s}]*(?:if|else|#\s*(?:if\w*|el\w+))\b/.test(lineAbove) && !/[;}]\s*$/.test(lineAbove);
  const directives = earlier.match(/^ *# *if/gm)?.length ?? 0;
  const continues = /[|&?:]/.test(code.masked[above] ?? "") && lead.trim() === "";
  return !isBranch && !continues && directives === (earlier.match(/^ *# *endif/gm)?.length ?? 0);
}

/** Whether this is the first statement of a hook that runs before each test. */
function isInSetUp(code: Code, offset: number): boolean {
  const line = lineAround(code, offset);
  if (next(code, line.start) !== offset) return false;
  let above = previous(code, offset);
  if (above >= 0 && ahead(code, lineAround(code, above).start, /^ *\{/)) above = previous(code, above);
  const opening = above < 0 ? "" : maskedOf(code, lineAround(code, above));
  return (
    SET_UP.test(opening) && !/\b(?:if|unless)\b/.test(opening) && indentAt(code, above) < offset - line.start
  );
}
