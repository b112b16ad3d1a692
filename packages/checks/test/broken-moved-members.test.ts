import { expect, test } from "vitest";
import { places, run } from "./run-check.js";

const java = (member: string, head = "") =>
  `package p;\n${head}class Cart {\n${member}  Object make() { return new Item(taxRate()); }\n}\n`;
const ITEM = "  private static class Item {}\n";
const RATE = "  private static int taxRate() { return 1; }\n";
const before = { "p/Cart.java": java(ITEM + RATE) };

test("a nested class that moves to its own file is still there", async () => {
  const after = { "p/Cart.java": java(RATE), "p/Item.java": "package p;\nclass Item {}\n" };
  expect(await run("broken-reference", before, after)).toEqual([]);
});

test("a nested class that is only removed is missed by its users", async () => {
  expect(places(await run("broken-reference", before, { "p/Cart.java": java(RATE) }))).toEqual([
    "p/Cart.java:-3",
  ]);
});

test("a method that moves to a class whose statics are imported is still there", async () => {
  const after = {
    "p/Cart.java": java(ITEM, "import static p.Tax.*;\n"),
    "p/Tax.java": "package p;\nclass Tax {\n  static int taxRate() { return 1; }\n}\n",
  };
  expect(await run("broken-reference", before, after)).toEqual([]);
});
