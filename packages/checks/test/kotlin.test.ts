import { expect, test } from "vitest";
import { places, run } from "./run-check.js";

const cart = (body: string) => `class Cart {\n    fun total(): Int ${body}\n}\n`;
const REAL = cart("{\n        return prices.sum()\n    }");

test("a body that became a stub is reported, and an edited one is not", async () => {
  const after = {
    "A.kt": cart("= TODO()"),
    "B.kt": cart('{\n        TODO("Not yet implemented")\n    }'),
    "C.kt": cart("{\n        return emptyList<Int>()\n    }"),
    "D.kt": cart("= prices.sum() + tax"),
    "E.kt": cart('{\n        error("A closed cart has no total")\n    }'),
  };
  const before = Object.fromEntries(Object.keys(after).map((path) => [path, REAL]));
  expect(places(await run("stubbed-body", before, after))).toEqual(["A.kt:2", "B.kt:2", "C.kt:2"]);
});

test("a lost brace blocks", async () => {
  const found = await run("syntax-error", { "A.kt": REAL }, { "A.kt": REAL.replace("    }\n", "") });
  expect(found).toMatchObject([{ file: "A.kt", severity: "high" }]);
});

test("a skipped test blocks, under a name in backticks too", async () => {
  const suite = (mark: string) =>
    `class CartTest {\n${mark}    @Test\n    fun \`an empty cart's total is 0\`() {\n        assertEquals(0, total())\n    }\n}\n`;
  expect(
    await run("skipped-test", { "CartTest.kt": suite("") }, { "CartTest.kt": suite("    @Ignore\n") }),
  ).toMatchObject([
    { line: 2, severity: "high", title: 'Test "an empty cart\'s total is 0" is now skipped' },
  ]);
});

test("suppressions are reported, but not inside a string", async () => {
  const text =
    '@file:Suppress("MagicNumber")\nval a = 1 // ktlint-disable no-semi\nval b = """\n@Suppress("C")\n"""\n';
  expect(places(await run("suppression", {}, { "A.kt": text }))).toEqual(["A.kt:1", "A.kt:2"]);
});

test("a Java class that is rewritten in Kotlin is still there for its users", async () => {
  const before = {
    "shop/Cart.java": "package shop;\npublic class Cart {\n  public int getTotal() { return 1; }\n}\n",
    "shop/Till.java": "package shop;\nclass Till {\n  int sum(Cart cart) { return cart.getTotal(); }\n}\n",
  };
  const after = { "shop/Cart.java": null, "shop/Cart.kt": "package shop\nclass Cart(val total: Int)\n" };
  expect(await run("broken-reference", before, after)).toEqual([]);
});
