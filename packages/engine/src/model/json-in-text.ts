import { isRecord, parseJson } from "@vetdiff/utils";

const MAX_FALSE_STARTS = 200;
const MAX_WASTED_CHARACTERS = 4_000_000;
// An answer is three deep. Far more is junk, and costs memory to parse.
const MAX_DEPTH = 1000;
const OPEN_LIST = /"issues"\s*:\s*\[\s*\{/;

/** The JSON objects and arrays in a model's message, which may wrap them in prose, fences or thoughts. */
export function jsonValuesIn(message: string): unknown[] {
  const whole = parseWhole(message);
  if (whole !== undefined) return [whole];
  const text = withoutThoughts(message);
  // Some servers put the opening tag of the thoughts in the prompt, so only the closing one comes back.
  const bare = parseFenced(text) ?? parseFenced(/<\/think(?:ing)?>([\s\S]*)/.exec(text)?.[1] ?? "");
  if (bare !== undefined) return [bare];

  const values: unknown[] = [];
  const opener = /\{\s*"/g;
  let misses = 0;
  let wasted = 0;
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const { end, json } = scanObject(text, match.index);
    const value = end < 0 ? undefined : parseWhole(json);
    if (value === undefined) {
      // An answer that breaks off is no answer, even if an earlier draft of it was whole.
      if (/^\{\s*"(?:issues|summary)"/.test(text.slice(match.index, match.index + 200))) return [];
      // What is left unread may hold the real answer, so giving up gives nothing.
      wasted += (end < 0 ? text.length : end) - match.index;
      if (++misses >= MAX_FALSE_STARTS || wasted > MAX_WASTED_CHARACTERS) return [];
    } else {
      if (!isMention(text, match.index, end)) values.push(value);
      opener.lastIndex = end;
    }
  }
  return values;
}

/** Whether the message, its thoughts aside, starts a list of issues that is not empty. */
export function opensIssues(message: string): boolean {
  return OPEN_LIST.test(/<\/think(?:ing)?>([\s\S]*)/.exec(message)?.[1] ?? message);
}

/** The whole objects at the start of the list of issues, in an answer that breaks off. */
export function issuesBeforeBreak(message: string): unknown[] {
  const text = withoutThoughts(message);
  const list = /"issues"\s*:\s*\[/.exec(text);
  if (!list) return [];
  const issues: unknown[] = [];
  const next = /[\s,]*\{/y;
  next.lastIndex = list.index + list[0].length;
  while (next.test(text)) {
    const { end, json } = scanObject(text, next.lastIndex - 1);
    if (end < 0) break;
    issues.push(parseJson(json));
    next.lastIndex = end;
  }
  return issues;
}

/** Of two keys with one name `JSON.parse` keeps the last, so an empty list could hide a full one. */
function parseWhole(json: string): unknown {
  const value = parseJson(json);
  const isEmpty = isRecord(value) && Array.isArray(value.issues) && value.issues.length === 0;
  return isEmpty && OPEN_LIST.test(json) ? undefined : value;
}

function parseFenced(text: string): unknown {
  return parseWhole(text.replace(/^\s*```\w*|```\s*$/g, ""));
}

/** An empty answer with no summary, in the middle of a sentence, is spoken of and not given. */
function isMention(text: string, start: number, end: number): boolean {
  const blank = /^(?:[^\p{L}]|"issues"|"summary")*$/u;
  if (end - start > 200 || !blank.test(text.slice(start, end))) return false;
  const wordBefore = /\p{L}[ ,]+[`'"]?$/u.test(text.slice(Math.max(0, start - 10), start));
  return wordBefore && /^[`'"]?[ \t]*[^\s`]/.test(text.slice(end, end + 10));
}

export function withoutThoughts(text: string): string {
  const close = /<\/think(?:ing)?>/.exec(text);
  if (/^\s*<think(?:ing)?>/.test(text)) return close ? text.slice(close.index + close[0].length) : "";
  return text;
}

/** Finds where an object ends, mending two common slips: raw controls in a string and a trailing comma. */
function scanObject(text: string, start: number): { end: number; json: string } {
  const token = /"[^"\\]*(?:\\[\s\S][^"\\]*)*("|$)|,(?=\s*[}\]])|[{}]/g;
  token.lastIndex = start;
  let json = "";
  let copied = start;
  let depth = 0;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [found] = match;
    json += text.slice(copied, match.index);
    copied = token.lastIndex;
    if (found !== ",") json += found.replace(/[\n\r\t]/g, (control) => JSON.stringify(control).slice(1, -1));
    if (found === "{" && ++depth > MAX_DEPTH) break;
    if (found === "}" && --depth === 0) return { end: copied, json };
  }
  return { end: -1, json };
}
