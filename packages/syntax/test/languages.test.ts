import { expect, test } from "vitest";
import { familyOf, kindredExtensions, languageOf, rulesOf } from "../src/index.js";

test.each([
  ["src/a.MTS", "typescript", "javascript"],
  ["a.vue", null, "javascript"],
  ["a.h", "cpp", "c"],
  ["build.gradle.kts", "kotlin", "java"],
  ["app/Gemfile", "ruby", "ruby"],
  ["a.swift", null, null],
  ["a.rb/notes", null, null],
])("%s is %s, of the family %s", (path, language, family) => {
  expect([languageOf(path), familyOf(path)]).toEqual([language, family]);
});

test("a family's extensions include those with no grammar only when asked", () => {
  expect(kindredExtensions("tsx")).toEqual(["ts", "mts", "cts", "tsx", "js", "mjs", "cjs", "jsx"]);
  expect(kindredExtensions("tsx", { unparsed: true })).toContain("svelte");
});

test("a language with no grammar still has rules, and an unknown one has none", () => {
  expect(rulesOf("a.swift").suppressions).toMatchObject([{ tool: "SwiftLint" }]);
  expect(rulesOf("a.unknown").suppressions).toBeUndefined();
});
