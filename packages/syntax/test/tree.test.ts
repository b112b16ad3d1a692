import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test, vi } from "vitest";
import { createSyntax, outlineOf } from "../src/index.js";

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

test("nothing keeps a tree once its review is over, so tree-sitter can free it", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const review = async () => {
    const source = await createSyntax().read("a.py", "def a():\n    pass\n");
    expect(outlineOf(source).definitions).toHaveLength(1);
    return new WeakRef(source.root.tree);
  };
  const tree = await review();
  await vi.waitFor(async () => {
    await setImmediate();
    collect();
    expect(tree.deref()).toBeUndefined();
  }, 30_000);
});
