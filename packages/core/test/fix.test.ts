import { expect, test } from "vitest";
import { applyHunks } from "../src/index.js";
import { anchorQuote, fitReplacement, placeOf, replacementHunk } from "../src/internal.js";
import { source } from "./sources.js";

function fix(text, quote, replacement) {
  const anchor = anchorQuote(quote, [source(text)], { side: "new", line: null });
  const fitted = fitReplacement(anchor, replacement);
  const hunk = fitted === null ? null : replacementHunk(anchor, fitted);
  return hunk && applyHunks(text, [hunk]);
}

test.each([
  ["a whole line", "a\n  b = 1;\nc\n", "  b = 1;", "  b = 2;", "a\n  b = 2;\nc\n"],
  [
    "dropped indentation",
    "def f():\n    go()\n",
    "go()",
    "if x:\n    go()",
    "def f():\n    if x:\n        go()\n",
  ],
  [
    "indentation dropped from the first line only",
    "{\n  a;\n  b;\n}\n",
    "a;\n  b;",
    "b;\n  a;",
    "{\n  b;\n  a;\n}\n",
  ],
  ["part of a line", "  if (a = b) {\n", "a = b", "a === b", "  if (a === b) {\n"],
  [
    "part of a line, answered with all of it",
    "  if (a = b) {\n",
    "a = b",
    "if (a === b) {",
    "  if (a === b) {\n",
  ],
  ["CRLF", "a\r\nb\r\nc\r\n", "b", "x\ny", "a\r\nx\r\ny\r\nc\r\n"],
  ["no final newline", "a\r\nb", "b", "x\ny", "a\r\nx\r\ny"],
  ["a removal", "a\nb\nc\n", "b", "", "a\nc\n"],
  ["a code fence", "a\nb\n", "b", "```ts\nx\n```", "a\nx\n"],
  ["no change", "a\nb\n", "b", "b", null],
  ["a placeholder", "a\nb\n", "b", 'k = "[REDACTED:token]"', null],
  ["a repeat of the line above", "if (x) {\n  go();\n}\n", "  go();", "if (x) {\n  stop();\n}", null],
])("a fix with %s", (_, text, quote, replacement, expected) => {
  expect(fix(text, quote, replacement)).toBe(expected);
});

test("a patch never takes a redacted line as its context", () => {
  const file = source("a\n[REDACTED:x]\nb\nc\nd\n");
  file.lines[1].original = "the secret";
  expect(replacementHunk(placeOf(file, 4), "C").lines.map((line) => line.text)).toEqual(["b", "c", "C", "d"]);
  expect(replacementHunk(placeOf(file, 3), "B")).toBeNull();
  expect(replacementHunk(placeOf(file, 2), "")).toBeNull();
});
