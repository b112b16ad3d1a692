import { memoize } from "@vetdiff/utils";
import type { Offsets, OutlineRules } from "../rules/outline.js";
import type { SyntaxNode } from "../tree/node.js";
import type { Reference } from "./model.js";
import { patternReader, placesOf, words } from "./nodes.js";

const COMMENTS = ["comment", "line_comment", "block_comment"];
const ARGUMENTS = /[ \t]*(?:![([{]|(?:\?\.)?(?:(?:::)?<[\w ,.:<>[\]*&?|']{0,120}>)?\()/y;
const MAX_QUALIFIER = 200;
const [INTRODUCED, IN_TYPE] = [1, 2];

const tablesOf = memoize((rules: OutlineRules) => {
  const names = new Set(words(rules.names));
  const places = (["binding", "key", "call", "type"] as const).map((role) => ({
    role,
    ...placesOf(rules.roles[role] ?? ""),
  }));
  const types = [...names, ...COMMENTS, ...places.flatMap((place) => place.types)];
  return { names, accessors: words(rules.accessors), places, types };
});

/**
 * One search finds the names and the nodes that give
 * them roles, and the text around a name tells its qualifier and whether it is called.
 */
export function referencesIn(
  root: SyntaxNode,
  rules: OutlineRules,
  text: string,
  introduced: readonly Offsets[],
): Reference[] {
  const { names, accessors, places, types } = tablesOf(rules);
  const namesIn = patternReader(rules);
  const marks = new Uint8Array(text.length);
  const mark = ([start, end]: Offsets, bit: number) => {
    if (!((marks[start] ?? 0) & bit && (marks[end - 1] ?? 0) & bit)) marks.fill(bit, start, end);
  };
  for (const span of introduced) mark(span, INTRODUCED);

  const roles = new Map<number, Reference["role"]>();
  const commentStarts = new Map<number, number>();
  const references: Reference[] = [];
  const endBefore = (offset: number): number => {
    let end = offset;
    while (commentStarts.has(end) || text.charCodeAt(end - 1) <= 32) end = commentStarts.get(end) ?? end - 1;
    return end;
  };
  const takes = (name: SyntaxNode) => !rules.capitalsAreUses || !/[A-Z]/.test(text.charAt(name.startIndex));
  let previous = { end: -1, path: "" };

  for (const node of root.descendantsOfType(types)) {
    const { type, startIndex: start } = node;
    if (marks[start] === INTRODUCED && names.has(type)) continue;
    if (COMMENTS.includes(type)) commentStarts.set(node.endIndex, start);
    else if (!names.has(type)) {
      for (const { role, inside } of places)
        for (const child of inside(node, type)) {
          if (role !== "type")
            for (const name of namesIn(child).filter(takes)) roles.set(name.startIndex, role);
          else if (marks[child.startIndex] !== INTRODUCED) mark([child.startIndex, child.endIndex], IN_TYPE);
        }
    } else {
      const end = node.endIndex;
      // PHP has a name inside each variable, and a broken tree has names of no length.
      if (end === start || end === previous.end) continue;
      const before = endBefore(start);
      const isType = type === "type_identifier" || marks[start] === IN_TYPE;
      const accessor = accessorBefore(text, before, accessors, isType);
      const from = endBefore(before - accessor.length);
      const qualifier = accessor ? (from === previous.end ? previous.path : keywordBefore(text, from)) : null;
      const name = text.slice(start, end);
      const path = qualifier === null ? name : qualifier && qualifier + accessor.replace(/^[?&!]/, "") + name;
      previous = { end, path: path.length > MAX_QUALIFIER ? "" : path };
      ARGUMENTS.lastIndex = end;
      const called = ARGUMENTS.test(text) && (!isType || text.endsWith("new", before));
      references.push({
        name: accessor === "::" ? name.replace(/^\$/, "") : name,
        qualifier,
        role: roles.get(start) ?? (called ? "call" : isType ? "type" : "value"),
        line: node.startPosition.row + 1,
      });
    }
  }
  return references;
}

function accessorBefore(text: string, end: number, accessors: readonly string[], isType: boolean): string {
  const accessor = accessors.find((sign) => text.endsWith(sign, end)) ?? "";
  // With nothing before it, this sign only says that the name is global.
  if (accessor === "\\" && !/\w/.test(text.charAt(end - 2))) return "";
  // Two dots are a range or a spread, and an arrow before a type gives a function's result.
  return text.endsWith("..", end) || (isType && accessor === "->") ? "" : accessor;
}

/** `this`, `self`, `super` and the like are not name nodes. */
function keywordBefore(text: string, end: number): string {
  return /(?<![\w$.@])[a-z]+$/.exec(text.slice(Math.max(0, end - 12), end))?.[0].match(KEYWORD)?.[0] ?? "";
}

const KEYWORD = /^(?:this|self|super|base|crate|static|parent)$/;
