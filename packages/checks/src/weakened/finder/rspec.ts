import { isTestFile } from "../../kit/paths.js";
import { groupEnd, indentedEnd, statementEnd } from "./blocks.js";
import { type Code, codeAt, lineAround, maskedOf } from "./code.js";
import { type Declaration, effectOf, type Mark } from "./model.js";

const OPENING =
  /(?<=^[ \t]{0,80}(?:(?:::)?RSpec\.)?)(?:def +(test_\w*)|class +([\w:]+)|([fx]?)(it|specify|example|scenario|test|should|describe|context|feature|shared_examples\w*|skip|pending|focus)(?=[ (]))/gm;
const SUITE = /describe|context|feature|shared/;
const METADATA =
  /, *(?::(focus|skip|pending)\b(?! *=>)|(?:(focus|skip|pending|if|unless):|:(focus|skip|pending) *=>) *("[^"\n]*"|'[^'\n]*'|[^\s,)]+))/g;

/** The examples and groups of RSpec, and both styles of Minitest. */
export function declaredInRSpec(code: Code): Declaration[] {
  if (!isTestFile(code.path)) return [];
  return [...code.masked.matchAll(OPENING)].flatMap((match): Declaration | [] => {
    const { 0: whole, 1: method, 2: type, 3: letter, 4: word = "", index: at } = match;
    const common = { start: at, at, body: at + whole.length, named: !word, marks: [] };
    if (!word) {
      const line = lineAround(code, at);
      const end = /\bend *$/.test(maskedOf(code, line)) ? line.end : indentedEnd(code, at);
      return { ...common, kind: type ? "suite" : "test", name: method ?? type ?? "", end };
    }
    const head = { start: common.body, end: statementEnd(code, at) };
    const opener = /(?<=[ )])do\b|(?<!#)\{/.exec(maskedOf(code, head));
    if (!opener || /^ *=/.test(maskedOf(code, head))) return [];
    const body = head.start + opener.index;
    const marks = metadata(code, head.start, body);
    const sign = letter || (/^(?:skip|pending|focus)$/.test(word) ? word : "");
    if (sign)
      marks.push({ effect: sign.startsWith("f") ? "focus" : "skip", start: at, end: at + sign.length });
    const title = codeAt(code, { start: head.start, end: body });
    const name = /^[ (]*(?:(["'])(.*?)\1|([\w:]+))/.exec(title);
    const isShort = opener[0] === "{" || /\bend$/.test(maskedOf(code, head));
    return {
      ...common,
      kind: SUITE.test(word) ? "suite" : "test",
      name: name?.[2] ?? name?.[3] ?? codeAt(code, head).trim().split("\n")[0] ?? "",
      body,
      end: isShort ? Math.max(head.end, opener[0] === "{" ? groupEnd(code, body) : 0) : indentedEnd(code, at),
      marks,
    };
  });
}

function metadata(code: Code, start: number, end: number): Mark[] {
  return [...maskedOf(code, { start, end }).matchAll(METADATA)].flatMap((match) => {
    const [key, value = "true"] = [match[1] ?? match[2] ?? match[3], match[4]];
    const effect = /^["']/.test(value) ? "skip" : effectOf(value, key === "if");
    if (!effect || (key === "focus" && effect !== "skip")) return [];
    const from = start + match.index;
    return { effect: key === "focus" ? "focus" : effect, start: from, end: from + match[0].length };
  });
}
