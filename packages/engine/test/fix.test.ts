import { applyHunks } from "@vetdiff/core";
import { expect, test } from "vitest";
import { anchorQuote } from "../src/anchor/anchor.js";
import { fitReplacement, replacementHunk } from "../src/anchor/fix.js";
import { rangeOf } from "../src/anchor/source.js";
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

const PYTHON = "def f(x):\n    if x:\n        @\n    done()\n";
const TABS = "func f() {\n\tif x {\n\t\t@\n\t}\n}\n";
const YAML = "jobs:\n  test:\n    @\n    steps: []\n";

test.each([
  ["two lines with none", PYTHON, "a()\nb()", "a()\n        b()"],
  ["a block with none", PYTHON, "if y:\n    a()\nb()", "if y:\n            a()\n        b()"],
  ["none on the first line alone", PYTHON, "a()\n        b()", "a()\n        b()"],
  ["none on a first line that opens a block", PYTHON, "if y:\n            a()", "if y:\n            a()"],
  ["a blank line", PYTHON, "a()\n\nb()", "a()\n\n        b()"],
  ["tabs for spaces", PYTHON, "if y:\n\ta()", "if y:\n            a()"],
  ["spaces for tabs", TABS, "if y {\n    a()\n}", "if y {\n\t\t\ta()\n\t\t}"],
  ["keys with none", YAML, "a: 1\nb:\n  c: 2", "a: 1\n    b:\n      c: 2"],
  ["none on the second line alone", PYTHON, "        a()\nb()", null],
  ["a string of several lines", PYTHON, 'a("""x\ny""")', null],
  ["spaces that make no whole tab", TABS, "if y {\n   a()\n}", null],
])("indentation is fitted, or the fix is dropped: %s", (_, file, replacement, expected) => {
  const text = file.replace("@", "go()");
  const line = text.split("\n")[2];
  for (const quote of [line, line.trim()])
    expect(fix(text, quote, replacement)).toBe(expected && file.replace("@", expected));
});

test("a fix may move a line out of its block, but not while it rewrites the line", () => {
  const text = PYTHON.replace("@", "a()\n        return x");
  expect(fix(text, "        return x", "    return x")).toBe(PYTHON.replace("@", "a()\n    return x"));
  expect(fix(text, "        return x", "    return y")).toBeNull();
});

test("a patch never takes a redacted line as its context", () => {
  const file = source("a\n[REDACTED:x]\nb\nc\nd\n");
  file.lines[1].original = "the secret";
  expect(replacementHunk(rangeOf(file, 4), "C").lines.map((line) => line.text)).toEqual(["b", "c", "C", "d"]);
  expect(replacementHunk(rangeOf(file, 3), "B")).toBeNull();
  expect(replacementHunk(rangeOf(file, 2), "")).toBeNull();
});
