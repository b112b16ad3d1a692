import { expect, test } from "vitest";
import { highlightLine } from "../src/index.js";

const coloured = (path, line) =>
  highlightLine(path, line).flatMap(({ kind, text }) => (kind === "plain" ? [] : `${kind} ${text}`));

test.each([
  ["a.mjs", 'return "a" + 1; // why', ["keyword return", 'string "a"', "constant 1", "comment // why"]],
  ["src/A.PY", "def f(): # why", ["keyword def", "comment # why"]],
  ["app/Gemfile", "gem 'rails'", ["string 'rails'"]],
  ["a.java", "   * if it's new", ["comment    * if it's new"]],
  ["notes.txt", 'return "a"', []],
  ["LICENSE", 'return "a"', []],
  ["a.js", 'return "\u202e"', []],
])("%s: %s", (path, line, expected) => {
  expect(coloured(path, line)).toEqual(expected);
});

test("a line is never changed, however it is cut off", () => {
  const whole = '<a b="😀">{`${/[/]/} \\` /* \'c </a> <!-- # $(x) """ 😀 [[ -- ';
  for (const extension of "tsx py rb rs html vue css md yaml sh lua sql".split(" ")) {
    for (let at = 0; at < whole.length; at++) {
      for (const line of [whole.slice(0, at), whole.slice(at)]) {
        const texts = highlightLine(`a.${extension}`, line).map(({ text }) => text);
        expect(texts.join("")).toBe(line);
      }
    }
  }
});
