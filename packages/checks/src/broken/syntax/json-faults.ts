import { attempt } from "@vetdiff/utils";

export interface JsonFault {
  /** `comment` and `comma` are what JSON with comments allows. Some other readers allow a `dialect`. */
  kind: "comment" | "comma" | "dialect" | "broken";
  offset: number;
  message: string;
}

type Expected = "a value" | "a key" | "a colon" | "a comma" | "the end";

const SPACE = /[ \t\r\n]*/y;
const SCALAR = /(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|true|false|null|(NaN|-?Infinity))(?![\w.])/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids exactly these inside a string.
const STRING_STOP = /["\\\x00-\x1f]/g;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

/**
 * The first fault of each kind, in order, up to one that no reader allows. `JSON.parse` gives no position for
 * most faults on Node 20, and cannot tell a comment from damage. momoa stops at the first fault, and calls a missing
 * comma, a raw tab and NaN alike an unexpected token, though only the first should block a commit.
 */
export function jsonFaults(text: string): JsonFault[] {
  if (isJson(text)) return [];
  const faults = new Map<JsonFault["kind"], JsonFault>();
  const note = (kind: JsonFault["kind"], offset: number, message: string) => {
    if (!faults.has(kind)) faults.set(kind, { kind, offset, message });
    return [...faults.values()];
  };
  const matchAt = (pattern: RegExp, offset: number) => {
    pattern.lastIndex = offset;
    return pattern.exec(text);
  };
  const closers: string[] = [];
  const afterValue = (): Expected => (closers.length > 0 ? "a comma" : "the end");
  let due: Expected = "a value";
  let last = { sign: "", offset: 0 };
  for (let at = 0; ; ) {
    at += matchAt(SPACE, at)?.[0].length ?? 0;
    const sign = text.charAt(at);
    if (!sign)
      return due === "the end" ? [...faults.values()] : note("broken", last.offset, "the file ends too soon");
    if (text.startsWith("//", at) || text.startsWith("/*", at)) {
      const closer = text[at + 1] === "/" ? "\n" : "*/";
      const end = text.indexOf(closer, at + 2);
      if (end < 0 && closer === "*/") return note("broken", at, "a comment is never closed");
      note("comment", at, "JSON has no comments");
      at = end < 0 ? text.length : end + closer.length;
      continue;
    }
    let end = at + 1;
    if (sign === closers.at(-1) && (due === "a comma" || "{[,".includes(last.sign))) {
      if (last.sign === ",") note("comma", last.offset, "a trailing comma");
      closers.pop();
      due = afterValue();
    } else if (due === "a comma" && sign === ",") due = closers.at(-1) === "}" ? "a key" : "a value";
    else if (due === "a colon" && sign === ":") due = "a value";
    else if (sign === '"' && (due === "a key" || due === "a value")) {
      for (let stop = matchAt(STRING_STOP, end); stop?.[0] !== '"'; stop = matchAt(STRING_STOP, end)) {
        if (!stop || /[\r\n]/.test(stop[0])) return note("broken", at, "a string is not closed on its line");
        const escaped = stop[0] === "\\" ? matchAt(ESCAPE, stop.index)?.[0] : stop[0];
        if (!escaped) return note("broken", stop.index, "a string has an unknown escape");
        if (stop[0] !== "\\") note("dialect", stop.index, "a string holds a raw control character");
        end = stop.index + escaped.length;
      }
      end = STRING_STOP.lastIndex;
      due = due === "a key" ? "a colon" : afterValue();
    } else if (due === "a value" && (sign === "{" || sign === "[")) {
      closers.push(sign === "{" ? "}" : "]");
      due = sign === "{" ? "a key" : "a value";
    } else {
      const scalar = due === "a value" ? matchAt(SCALAR, at) : null;
      if (!scalar && due === "a comma" && /["{[\w]/.test(sign))
        return note("broken", last.offset, "a comma is missing");
      if (due === "the end") return note("broken", at, "there is text after the end");
      if (!scalar) return note("broken", at, `${due === "a key" ? "a key in double quotes" : due} is due`);
      if (scalar[1]) note("dialect", at, `JSON has no ${scalar[1]}`);
      end = at + scalar[0].length;
      due = afterValue();
    }
    last = { sign, offset: at };
    at = end;
  }
}

export function isJson(text: string): boolean {
  return attempt(() => [JSON.parse(text)]) !== null;
}
