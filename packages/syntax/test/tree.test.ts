import { expect, test } from "vitest";
import { createSyntax, languageOf } from "../src/index.js";
import { parserFor } from "../src/tree/grammars.js";

const SAMPLES = {
  "a.ts":
    "@a export class B<T> extends C implements D { private e?: T[] = f!; g(h: I): void {} } // j\ntype K = { [l in M]: N };",
  "a.tsx": "export const A = <T,>({ a }: P<T>) => <b c={a} {...d}>é😀 {/* e */}</b>;",
  "a.js": `\ufeffconst { a, b: [c] } = require("a");\r\n${" ".repeat(300)}for (x of y) z\n${"\n".repeat(20)}w`,
  "a.py":
    "@a.b\nclass C(D):\n    def e(self, *f, g: int = 1):  # h\n        return [i for i in f if not i]\n",
  "a.go": 'package a\nimport b "c"\nfunc (d *E) F(g, h int) (i error) { j, k := 1, 2; return }\n',
  "a.rs": "use a::{b, c as d};\n#[e]\nimpl<T> F for G<T> { pub fn h(&self) -> u8 { m!(1, [2]); 0 } }\n",
  "A.java": "package a;\nclass B<T> extends C { @D int e = 1, f[]; void g(T h) { i.j(k -> k); } }\n",
  "a.c": "#include <a.h>\n#if B\ntypedef struct c { int d, *e; } f;\n#endif\nint g(void) { return 0; }\n",
  "a.cpp": "namespace a { template <class T> struct B : C { B(); ~B(); T d() const { return e<T>(); } }; }\n",
  "A.cs": "namespace A;\nclass B { public int C { get; set; } static B operator +(B d, B e) => d; }\n",
  "a.rb": "module A\n  def self.b(c, d: 1)\n    e.f c do |g| <<~H end\n  i\n  H\n  end\nend\n",
  "a.php": "a <?php namespace B; use C\\{D, E as F}; class G { function h(int $i) { return $this->j($i); } }",
};

test.each(Object.entries(SAMPLES))(
  "each node of %s, whole or broken, is as tree-sitter gives it",
  async (path, whole) => {
    const { parser, fields } = await parserFor(languageOf(path));
    const broken = [/[)}]/, /[({]/g, /[;:,]/g].map((signs) => whole.replace(signs, ""));
    for (const text of [whole, "", ...broken]) {
      const tree = parser.parse(text);
      const { root } = await createSyntax().read(path, text);
      expect(describe(root)).toEqual(describe(tree.rootNode));
      compareFields(root, tree.rootNode, fields);
      tree.delete();
    }
  },
);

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

function describe(node) {
  const { type, text, startIndex, startPosition, endPosition, isNamed, isMissing, hasError } = node;
  const before = node.endIndex > startIndex && node.previousNamedSibling?.startIndex;
  const own = { type, text, startIndex, startPosition, endPosition, isNamed, isMissing, hasError, before };
  return [JSON.stringify(own), node.namedChildren.length, node.children.map(describe)];
}

function compareFields(ours, theirs, fields) {
  const children = ours.children;
  for (const [at, child] of theirs.children.entries()) {
    const name = theirs.fieldNameForChild(at);
    if (name)
      expect(ours.childrenForFieldName(name).map(({ startIndex }) => startIndex)).toContain(child.startIndex);
    compareFields(children[at], child, fields);
  }
  const first = (node) => fields.map((name) => name && node.childForFieldName(name)?.startIndex);
  if (children.length > 0 && !theirs.hasError) expect(first(ours), ours.type).toEqual(first(theirs));
}
