import { expect, test } from "vitest";
import { createSyntax } from "../src/index.js";

const syntax = createSyntax();

test.each([
  ["a.ts", "go(`hide ${stay} é😀`, /hide/); // hide\r\nlet a: number = 'hide';"],
  ["a.tsx", "go(<b a='hide'>hide {stay}</b>); /* hide\nhide */"],
  ["a.js", 'go("hide\\"hide", stay); // hide'],
  ["a.py", 'go(f"hide {stay}", """hide\nhide""") # hide'],
  ["a.go", 'package a\nvar a = go1("hide", `hide`, \'"\', stay) // hide'],
  ["a.rs", 'fn a() { go("hide", r#"hide"#, stay); } /// hide\nfn b() {}'],
  ["A.java", 'class A { int a = go("hide", """\nhide""", stay); } // hide'],
  ["a.c", 'int a = go("hide", \'"\', stay); /* hide */'],
  ["a.cpp", 'int a = go(R"(hide)", stay); // hide'],
  ["A.cs", 'class A { int a = Go("hide", @"hide", $"hide {stay}"); } // hide'],
  ["a.rb", 'go("hide #{stay}", <<~T) # hide\n  hide\nT\n'],
  ["a.php", "hide <?php go('hide', \"hide $stay\"); # hide"],
])("%s is parsed, and only its code is code", async (path, text) => {
  const source = await syntax.read(path, text);
  expect(source.root.hasError).toBe(false);
  expect(source.code.join("\n")).toMatch(/^(?![\s\S]*hide)[\s\S]*stay/);
  expect(source.code.map((line) => line.length)).toEqual(source.lines.map((line) => line.length));
  expect(source.comments).toHaveLength(1);
});

test.each([
  ["a.swift", 'stay("hide", "http://hide")\n// hide'],
  ["a.sh", "stay $# it's 'hide'\n# hide"],
  ["a.lua", "stay('hide')\n--[[ hide ]]"],
])("%s has no grammar, and its comments and strings are guessed", async (path, text) => {
  const source = await syntax.read(path, text);
  expect([source.root, source.skipped]).toEqual([null, null]);
  expect(source.code.join("\n")).toMatch(/^stay(?![\s\S]*hide)/);
  expect(source.comments).toMatchObject([{ line: 2, endLine: 2 }]);
});

test.each([
  ["huge", "let a = 1;\n".repeat(100_000), "it is over 1 MB"],
  ["minified", "a();".repeat(5000), "it is minified"],
])("a %s file is not parsed, and says why", async (_, text, skipped) => {
  expect(await syntax.read("a.js", text)).toMatchObject({ root: null, skipped });
});

test("nothing in a document is code", async () => {
  expect((await syntax.read("a.md", "it.only()\n")).code.join("").trim()).toBe("");
});
