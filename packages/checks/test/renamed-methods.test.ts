import { expect, test } from "vitest";
import { run } from "./run-check.js";

/** Renames the method `name`, which the files write as `@@` where it is defined and as `%%` where it is not renamed. */
async function severityOf(files: Record<string, string>, name: string, edit = (text: string) => text) {
  const side = (defined: string) =>
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [
        path,
        `${text.replaceAll("@@", defined).replaceAll("%%", name)}\n`,
      ]),
    );
  const after = Object.fromEntries(
    Object.entries(side(`${name}2`)).map(([path, text]) => [path, edit(text)]),
  );
  const findings = await run("broken-reference", side(name), after);
  return findings.map(({ severity }) => severity).join() || "silent";
}

const python = (base = "", rest = "") => `class Cart${base}:\n    def @@(self):\n        return 1\n${rest}`;
const script = (base = "") => `export class Cart${base} {\n  @@() {\n    return 1;\n  }\n}`;
const [FROM, IMPORT] = ["from cart import Cart\n", 'import { Cart } from "./cart";\n'];

const TYPED: Record<string, Record<string, string>> = {
  "Python, created": { "cart.py": python(), "a.py": `${FROM}def a():\n    c = Cart()\n    return c.%%()` },
  "Python, chained": { "cart.py": python(), "a.py": `${FROM}Cart().%%()` },
  "Python, annotated": { "cart.py": python(), "a.py": `import os\n${FROM}def a(c: Cart):\n    %% = c.%%()` },
  "Python, a field": {
    "cart.py": python(),
    "a.py": `${FROM}class A:\n    def __init__(self):\n        self.c = Cart()\n    def b(self):\n        self.c.%%()`,
  },
  "Python, a subclass": {
    "cart.py": python(),
    "a.py": `${FROM}class A(Cart):\n    def b(self):\n        self.%%()`,
  },
  "Python, a base that lacks it": {
    "base.py": "from abc import ABC\nclass Base(ABC):\n    pass",
    "cart.py": `from base import Base\n${python("(Base)")}`,
    "a.py": `${FROM}c = Cart()\nc.%%()`,
  },
  "Python, an unrelated namesake": {
    "cart.py": python("", "class Bill:\n    def %%(self):\n        pass"),
    "a.py": `${FROM}c = Cart()\nc.%%()`,
  },
  TypeScript: {
    "cart.ts": script(" implements Sized"),
    "a.ts": `${IMPORT}export const a = (c: Cart) => c.%%();`,
  },
  "JavaScript, on one line": {
    "cart.js": "export class Cart { @@() { return 1; } }",
    "a.js": `${IMPORT}new Cart().%%();`,
  },
  "JavaScript, an exported instance": {
    "cart.js": `${script()}\nexport default new Cart();`,
    "a.js": 'import shared from "./cart.js";\nshared.%%();',
  },
  "Python, an imported instance": {
    "cart.py": python("", "shared = Cart()"),
    "a.py": "from cart import shared\nshared.%%()",
  },
  CommonJS: {
    "cart.js": "class Cart {\n  @@() {}\n}\nmodule.exports = { Cart };",
    "a.js": 'const { Cart } = require("./cart");\nconst c = new Cart();\nc.%%();',
  },
  Go: {
    "cart.go": "package a\ntype Cart struct{}",
    "sum.go": "package a\nfunc (c *Cart) @@() {}",
    "a.go": "package a\nfunc a() {\n\tc := NewCart()\n\tc.%%()\n}",
  },
  Rust: {
    "src/cart.rs": "pub struct Cart;\nimpl Cart {\n    pub fn @@(&self) {}\n}",
    "src/lib.rs": "mod cart;\nuse crate::cart::Cart;\nfn a(c: &Cart) { c.%%(); }",
  },
  Java: {
    "p/Cart.java": "package p;\npublic class Cart implements Serializable {\n  public void @@() {}\n}",
    "q/A.java": "package q;\nimport p.Cart;\nclass A {\n  private Cart c;\n  void b() { c.%%(); }\n}",
  },
  "C#": {
    "Cart.cs": "class Cart : IDisposable {\n  public void @@() {}\n}",
    "A.cs": "class A {\n  void B() {\n    var c = new Cart();\n    c.%%();\n  }\n}",
  },
  "C++": {
    "cart.hpp": "class Cart {\n public:\n  int @@() { return 1; }\n};",
    "a.cpp": '#include "cart.hpp"\nint a() {\n  Cart c;\n  return c.%%();\n}',
  },
  Ruby: { "cart.rb": "class Cart\n  def @@\n    1\n  end\nend", "a.rb": "c = Cart.new\nputs c.%%" },
  "Ruby, a module": { "cart.rb": "module Cart\n  def self.@@\n    1\n  end\nend", "a.rb": "puts Cart.%%" },
  PHP: {
    "Cart.php": "<?php\nclass Cart {\n  public function @@() {}\n}",
    "a.php": "<?php\nfunction a(Cart $c) {\n  return $c->%%();\n}",
  },
};

test.each(Object.keys(TYPED))(
  "a caller that was left behind blocks, even by a common name: %s",
  async (kind) => {
    expect([await severityOf(TYPED[kind], "sumItems"), await severityOf(TYPED[kind], "add")]).toEqual([
      "high",
      "high",
    ]);
  },
);

test.each([
  [
    "named after the class",
    "total",
    { "cart.py": python(), "a.py": "import os\ndef a(cart):\n    return cart.%%()" },
  ],
  [
    "called by a name of several words",
    "sum_items",
    { "cart.py": python(), "a.py": "import lib\ndef a(b):\n    b.%%()" },
  ],
  ["in a file with no library", "total", { "cart.py": python(), "a.py": "def a(c):\n    return c.%%()" }],
  [
    "made by the same module",
    "total",
    {
      "cart.ts": `${script()}\nexport const make = () => new Cart();`,
      "a.ts": 'import { make } from "./cart";\nmake().%%();',
    },
  ],
])("a receiver with no written type blocks when it is %s", async (_, name, files) => {
  expect(await severityOf(files, name)).toBe("high");
});

const CALLER = { "a.py": `${FROM}c = Cart()\nc.%%()` };

test.each([
  ["a library's base", "medium", { ...CALLER, "cart.py": `from lib import Model\n${python("(Model)")}` }],
  [
    "a library's base of the same name",
    "medium",
    { ...CALLER, "cart.py": `import lib\n${python("(lib.Cart)")}` },
  ],
  [
    "a base's base",
    "medium",
    {
      ...CALLER,
      "cart.py": `from base import Base\n${python("(Base)")}`,
      "base.py": "import lib\nclass Base(lib.Model):\n    pass",
    },
  ],
  [
    "a base that has it",
    "silent",
    { ...CALLER, "cart.py": `class Base:\n    def %%(self):\n        pass\n${python("(Base)")}` },
  ],
  [
    "a catch-all",
    "medium",
    { ...CALLER, "cart.py": python("", "    def __getattr__(self, name):\n        pass") },
  ],
  ["a patch", "silent", { ...CALLER, "cart.py": python(), "b.py": `${FROM}Cart.%% = len` }],
  [
    "a library's object",
    "medium",
    { "cart.py": python(), "a.py": `import lib\n${FROM}cart = lib.make()\ncart.%%()` },
  ],
  [
    "a library's type",
    "medium",
    { "cart.ts": script(), "a.ts": 'import { Bag } from "lib";\nconst a = (cart: Bag) => cart.%%();' },
  ],
  [
    "what a test double stands for",
    "medium",
    { "tests/cart.py": python(), "a.py": "def a(cart):\n    cart.%%()" },
  ],
  [
    "a computed base",
    "medium",
    { "cart.js": script(" extends mix(A)"), "a.js": `${IMPORT}new Cart().%%();` },
  ],
])("a replaced method does not block when the name may come from %s", async (_, severity, files) => {
  expect(await severityOf(files, "sum_items", (text) => text.replace("return 1", "return 2"))).toBe(severity);
});

test.each([
  ["a library's subclass", { ...CALLER, "cart.py": `from lib import Model\n${python("(Model)")}` }],
  [
    "an object",
    {
      "cart.js": "export const cart = {\n  @@() {},\n};",
      "a.js": 'import { cart } from "./cart.js";\ncart.%%();',
    },
  ],
  [
    "a prototype",
    {
      "cart.js": "function Cart() {}\nCart.prototype.@@ = function () {};\nmodule.exports = Cart;",
      "a.js": 'const Cart = require("./cart");\nnew Cart().%%();',
    },
  ],
])("a method of %s that is only renamed was no override, and blocks", async (_, files) => {
  expect(await severityOf(files, "sum_items")).toBe("high");
});

test("a one-word name on an unknown object beside a library does not block", async () => {
  const files = { "cart.py": python(), "a.py": "import lib\ndef a(b):\n    b.%%()" };
  expect(await severityOf(files, "total")).toBe("medium");
});

test("a new version in a manifest is no reason to doubt", async () => {
  const before = {
    "pom.xml": "<version>1.0</version>\n",
    "q/Gone.java": "package q;\npublic class Gone {}\n",
    "r/B.java": "package r;\nimport q.Gone;\nclass B {}\n",
  };
  const after = { "pom.xml": "<version>1.1</version>\n", "q/Gone.java": null };
  expect(await run("broken-reference", before, after)).toMatchObject([{ severity: "high" }]);
});
