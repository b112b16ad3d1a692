import { expect, test } from "vitest";
import { createSyntax } from "../src/index.js";

test("a node is found by its place and by its type", async () => {
  const { root } = await createSyntax().read("a.js", "try {\n  go(1, [2]);\n} finally {}");
  const found = root.descendantForPosition({ row: 1, column: 2 });
  expect([found.text, found.parent.type]).toEqual(["go", "call_expression"]);
  expect(found.parent.descendantsOfType(["number", "call_expression"]).map(({ text }) => text)).toEqual([
    "go(1, [2])",
    "1",
    "2",
  ]);
  expect(root.descendantForPosition({ row: 9, column: 0 }).type).toBe("program");
  expect([root.parent, root.previousNamedSibling, root.childForFieldName("no such")]).toEqual([
    null,
    null,
    null,
  ]);
});
