import { expect, test } from "vitest";
import { createSyntax, outlineOf } from "../src/index.js";

const syntax = createSyntax();
const outline = async (path, text) => outlineOf(await syntax.read(path, text));

// A minus marks what is not exported.
test.each([
  [
    "a.ts",
    "export const { a, b: [c = 1] } = x, f = () => { const local = 1 };",
    "variable a, variable c, function f",
  ],
  ["a.ts", "function a() {} function b() {} export { a as z, b };", "-function a, function b, function z"],
  ["a.ts", "export default function a() {}", "function a, function default"],
  [
    "a.ts",
    "export class A { #b = 1; private c() {} constructor(readonly d) {} }",
    "class A, -field A.#b, -method A.c, method A.constructor, field A.d",
  ],
  [
    "a.tsx",
    "export enum E { A } namespace N { export type T = 1 } interface I { m(): 1 }",
    "type E, field E.A, -module N, type N.T, -type I, -method I.m",
  ],
  [
    "a.js",
    "const x = require('x'); function a() {} module.exports = { a, b() {}, c: a };",
    "function a, function b, function c",
  ],
  [
    "a.js",
    "exports.a = () => 1; A.prototype.b = function () {}; if (x) { var c; }",
    "function a, method A.b, -variable c",
  ],
  [
    "a.py",
    "a, b = 1, 2\ntry:\n  def _f(): x = 1\nexcept E: pass\nclass C:\n  k: int\n  def m(s): pass\n",
    "variable a, variable b, function _f, class C, field C.k, method C.m",
  ],
  [
    "a.go",
    "package p\nconst (\na, _ = 1, 2\n)\ntype T struct{ x int }\nfunc (t *T[A]) m() {}\n",
    "variable a, class T, field T.x, method T.m",
  ],
  [
    "a.rs",
    "pub struct S { a: u8 } impl<T> a::S<T> { pub fn f() {} } pub enum E { A } mod m { fn g() {} }",
    "class S, -field S.a, method S.f, type E, field E.A, -module m, -function m.g",
  ],
  [
    "A.java",
    "record R(int a) { private int b() {} } enum E { A; int x, y; }",
    "class R, field R.a, -method R.b, type E, field E.A, field E.x, field E.y",
  ],
  [
    "a.c",
    "#if A\n#define M 1\nstatic int *f(void) {}\n#endif\nint (*p)(void);",
    "-macro M, -function f, variable p",
  ],
  [
    "a.h",
    "typedef struct { int a; } T; namespace n { class C { int b; public: ~C(); }; } int C::m() {}",
    "field T.a, type T, module n, class n.C, -field C.b, method C.~C, method C.m",
  ],
  [
    "A.cs",
    "namespace N { class A { int b; public int P => 1; public A() {} } }",
    "module N, class A, -field A.b, field A.P, method A.A",
  ],
  [
    "a.rb",
    "class M::A\n  K = 1\n  attr_reader :b\n  private\n  def c; end\n  def self.d; end\nend\n",
    "class M.A, variable A.K, field A.b, -method A.c, method A.d",
  ],
  [
    "a.php",
    "<?php define('K', 1); trait T { private $a; function m() {} }",
    "variable K, type T, -field T.a, method T.m",
  ],
])("%s defines: %s", async (path, text, expected) => {
  const written = (await outline(path, text)).definitions.map(
    ({ exported, kind, parent, name }) =>
      `${exported ? "" : "-"}${kind} ${parent ? `${parent}.` : ""}${name}`,
  );
  expect(written.join(", ")).toBe(expected);
});

test.each([
  [
    "a.ts",
    "import d, { a as b } from 'x'; import type * as n from 'y'; export * from 'z';",
    "x default:d a:b; type y *:n; re-export z *:null",
  ],
  [
    "a.js",
    "const { a, b: c } = require('x'); try { await import('y') } catch {} require(z)",
    "x a:a b:c; guarded dynamic y",
  ],
  [
    "a.py",
    "from ..a import b as c\nif TYPE_CHECKING:\n  import d.e\nelse:\n  from . import *\n",
    "..a b:c; type d.e *:d.e; guarded . *:null",
  ],
  ["a.go", 'package p\nimport (\n"a/b/v2"\n_ "c"\n)\n', "a/b/v2 *:b; c"],
  [
    "a.rs",
    "use crate::a::{self, b::{C as D, *}};\n#[cfg(x)]\nmod m;",
    "crate a:a; crate::a::b C:D *:null; guarded module m *:m",
  ],
  ["A.java", "import java.util.List; import static a.B.*;", "java.util List:List; a.B *:null"],
  [
    "a.h",
    '#ifndef G\n#define G\n#include "a/b.h"\n#ifdef W\n#include <c>\n#endif\n#endif\n',
    "a/b.h *:null; guarded system c *:null",
  ],
  ["A.cs", "using A.B; using X = C.D;", "A.B *:null; C.D *:X"],
  [
    "a.rb",
    "require_relative 'a'\nbegin\n  require 'b'\nrescue LoadError\nend\n",
    "./a *:null; guarded b *:null",
  ],
  ["a.php", "<?php use A\\{B as C}; require __DIR__ . '/d.php'; include $e;", "A B:C; ./d.php *:null"],
])("%s imports: %s", async (path, text, expected) => {
  const written = (await outline(path, text)).imports.map(({ typeOnly, guarded, kind, specifier, names }) =>
    [typeOnly && "type", guarded && "guarded", kind !== "static" && kind, specifier]
      .filter(Boolean)
      .concat(names.map(({ imported, local }) => `${imported}:${local}`))
      .join(" "),
  );
  expect(written.join("; ")).toBe(expected);
});

test.each([
  [
    "a.ts",
    "import i from 'i'; function f(p: T) { // x.\n g({ k: this.a?.b() }, ...h().c) }",
    "binding p, type T, call g, key k, value this>a, call this.a>b, call h, value >c",
  ],
  ["a.py", "def f(p: T): m.g(k=p)", "binding p, type T, value m, call m>g, key k, value p"],
  ["a.go", "package p\nfunc f() { x := m.T{k: 1} }\n", "binding p, binding x, value m, type m>T, key k"],
  [
    "a.rs",
    "fn f() -> T { let Some(x) = crate::a::g::<U>(); }",
    "type T, call Some, binding x, value crate>a, call crate::a>g, type U",
  ],
  ["A.java", "class A { void m(T p) { new B(p.c); } }", "type T, binding p, call B, value p, value p>c"],
  ["a.c", "void f(T *p) { p->g(K); }", "type T, binding p, value p, call p>g, value K"],
  ["A.cs", "class A { T M() => B.G(k: 1); }", "type T, value B, call B>G, key k"],
  ["a.rb", "def f(p) = A::B.g", "binding p, value A, value A>B, call A::B>g"],
  ["a.php", "<?php $this->a(\\f(), B::$c);", "value $this, call $this>a, call f, value B, value B>c"],
])("%s uses: %s", async (path, text, expected) => {
  const written = (await outline(path, text)).references.map(
    ({ role, qualifier, name }) => `${role} ${qualifier === null ? "" : `${qualifier}>`}${name}`,
  );
  expect(written.join(", ")).toBe(expected);
});

test.each([
  ["a.ts", "\n@d\nexport class A {\n}\n"],
  ["a.py", "\n@d\ndef a():\n  pass\n"],
  ["a.rs", "\n#[d]\nfn a() {\n}\n"],
  ["a.cpp", "\ntemplate <class T>\nvoid a() {\n}\n"],
])("in %s a definition starts at what decorates it", async (path, text) => {
  expect((await outline(path, text)).definitions).toMatchObject([{ line: 2, nameLine: 3, endLine: 4 }]);
});

test.each([
  ["a.go", "package p\n", "p"],
  ["A.java", "package a.b;", "a.b"],
  ["A.cs", "namespace A.B;", "A.B"],
  ["a.php", "<?php namespace A\\B;", "A\\B"],
  ["a.kt", "package a.b\n", "a.b"],
  ["a.scala", "package a", null],
])("the namespace of %s", async (path, text, namespace) => {
  expect((await outline(path, text)).namespace).toBe(namespace);
});

test("deep nesting overflows nothing, and a file is outlined once", async () => {
  const source = await syntax.read("a.rs", "mod a {\n".repeat(8000) + "}\n".repeat(8000));
  expect(outlineOf(source).definitions).toHaveLength(8000);
  expect(outlineOf(source).references).toBe(outlineOf(source).references);
});
