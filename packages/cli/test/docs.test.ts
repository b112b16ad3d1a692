import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createProgram } from "../src/program.js";

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
const withChildren = (command) => [command, ...command.commands.flatMap(withChildren)];

test("the manual has every command and flag", () => {
  const commands = createProgram({}, () => {}).commands.flatMap(withChildren);
  const words = commands.flatMap((command) => [
    command.name(),
    ...command.options.map((option) => option.long),
  ]);
  const page = read("docs/commands.md");
  expect(words.length).toBeGreaterThan(20);
  expect(words.filter((word) => !new RegExp(`[\` ]${word}[\` ]`).test(page))).toEqual([]);
});

test("the manual has every error code, and no other", () => {
  const codes = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]).sort();
  expect(codes(read("docs/errors.md"), /`([A-Z_]+)`(?=(?:, `\w+`)* \| )/g)).toEqual(
    codes(read("packages/core/src/errors.ts"), /^ {2}\| "([A-Z_]+)"/gm),
  );
});
