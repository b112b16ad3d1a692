import { expect, test } from "vitest";
import { createSyntax, outlineOf, syntaxErrorsIn } from "../src/index.js";

const read = (text: string) => createSyntax().read("Cart.kt", text);

const CART = `package shop.cart

import shop.tax.Rate
import shop.tax.round as rounded
import shop.util.*

typealias Cents = Int

class Cart(val owner: String, limit: Int) : Basket(limit) {
    private var count = 0

    fun total(rate: Rate): Cents {
        val net = prices.sum()
        return rounded(rate.applyTo(net))
    }

    companion object {
        const val MAX = 9
    }
}

enum class State { OPEN, PAID }

interface Priced {
    fun price(): Cents
}

private fun Cart?.isEmpty() = this == null
`;

test("definitions have their kind, owner and visibility", async () => {
  const { definitions } = outlineOf(await read(CART));
  expect(
    definitions.map(
      ({ kind, parent, name, exported }) => `${kind} ${parent ?? ""}.${name}${exported ? "" : " private"}`,
    ),
  ).toEqual([
    "type .Cents",
    "class .Cart",
    "field Cart.owner",
    "field Cart.count private",
    "method Cart.total",
    "field Cart.MAX",
    "type .State",
    "field State.OPEN",
    "field State.PAID",
    "type .Priced",
    "method Priced.price",
    "method Cart.isEmpty private",
  ]);
});

test("imports and references are read", async () => {
  const { imports, references } = outlineOf(await read(CART));
  expect(imports).toMatchObject([
    { specifier: "shop.tax", names: [{ imported: "Rate", local: "Rate" }] },
    { specifier: "shop.tax", names: [{ imported: "round", local: "rounded" }] },
    { specifier: "shop.util", names: [{ imported: "*", local: null }] },
  ]);
  expect(
    references
      .filter(({ line }) => line >= 12 && line <= 14)
      .map(({ role, qualifier, name }) => `${role} ${qualifier ? `${qualifier}.` : ""}${name}`),
  ).toEqual([
    "binding rate",
    "type Rate",
    "type Cents",
    "binding net",
    "value prices",
    "call prices.sum",
    "call rounded",
    "value rate",
    "call rate.applyTo",
    "value net",
  ]);
});

test.each(["class A {\n  fun b() {\n}\n", "fun a() {\n  b(1\n}\n", "```kotlin\nval a = 1\n```\n"])(
  "an unbalanced bracket or a fence is a certain error: %j",
  async (text) => {
    expect(syntaxErrorsIn(await read(text)).some(({ certain }) => certain)).toBe(true);
  },
);

test("any other parse error is only possible", async () => {
  expect(syntaxErrorsIn(await read("fun a() {\n  val b = = 1\n}\n"))).toMatchObject([{ certain: false }]);
});

test.each([
  'val a = $$"""{ $b"""',
  "context(log: Logger)\nfun a() = log.b()",
  "fun a(b: Any) = when (b) {\n  is Int if b > 0 -> 1\n  else -> 2\n}",
  'context(log: Logger)\nfun a() = "${log.b("(")}"',
  "/* a /* b */ ( */\ncontext(log: Logger)\nfun `it's (`() = '{'",
])("valid code that the grammar lacks has no certain error: %j", async (text) => {
  expect(syntaxErrorsIn(await read(`${text}\n`)).filter(({ certain }) => certain)).toEqual([]);
});

test("a file that ends in an annotation, on which the scanner would hang, is skipped", async () => {
  expect(await read("class A {\n  val b = 1\n  @C")).toMatchObject({
    root: null,
    skipped: "the parser could not read it",
  });
});
