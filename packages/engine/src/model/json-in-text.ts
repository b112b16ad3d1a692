const MAX_FALSE_STARTS = 200;

/** The JSON objects and arrays in a model's message, which may wrap them in prose, fences or thoughts. */
export function jsonValuesIn(message: string): unknown[] {
  const whole = tryParse(message);
  if (whole !== undefined) return [whole];
  const text = withoutThoughts(message);
  const bare = tryParse(text.replace(/^\s*```\w*|```\s*$/g, ""));
  if (bare !== undefined) return [bare];

  const values: unknown[] = [];
  const opener = /\{\s*"/g;
  for (
    let misses = 0, match = opener.exec(text);
    match && misses < MAX_FALSE_STARTS;
    match = opener.exec(text)
  ) {
    const { end, json } = scanObject(text, match.index);
    const value = end < 0 ? undefined : tryParse(json);
    if (value === undefined) {
      // An answer that breaks off is no answer, even if an earlier draft of it was whole.
      if (/^\{\s*"(?:issues|summary)"/.test(text.slice(match.index, match.index + 200))) return [];
      misses++;
    } else {
      values.push(value);
      opener.lastIndex = end;
    }
  }
  return values;
}

export function tryParse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function withoutThoughts(text: string): string {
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
    if (found === "{") depth++;
    if (found === "}" && --depth === 0) return { end: copied, json };
  }
  return { end: -1, json };
}
