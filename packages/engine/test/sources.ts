import { splitLines } from "@vetdiff/utils";

/** A source whose changed lines start with `*`. */
export function source(text, side = "new") {
  const lines = splitLines(text).map((line, index) => ({
    number: index + 1,
    text: line.replace(/^\*/, ""),
    changed: line.startsWith("*"),
  }));
  return { path: "a.ts", side, lines, noFinalNewline: !text.endsWith("\n") };
}
