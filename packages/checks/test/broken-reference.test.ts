import { describe, expect, it } from "vitest";
import { places, run } from "./run-check.js";

/** Each case has a folder of its own. `want` is the severity, the place and one use that the reason names. */
async function check(cases) {
  const inFolder = (side) =>
    Object.fromEntries(
      cases.flatMap((each, at) => Object.entries(each[side]).map(([path, text]) => [`c${at}/${path}`, text])),
    );
  const findings = await run("broken-reference", inFolder("before"), inFolder("after"));
  for (const [at, { name, want }] of cases.entries()) {
    const own = findings.filter(({ file }) => file.startsWith(`c${at}/`));
    const told = own.map(
      (each) => `${each.severity} ${places([each])} ${/used at ([^, ]+)/.exec(each.rationale)[1]}`,
    );
    expect
      .soft(
        told.map((text) => text.replaceAll(`c${at}/`, "")),
        name,
      )
      .toEqual(want ? [want] : []);
  }
}
const edit = (name, before, after, want) => ({ name, before, after, want });

describe("broken-reference", () => {
  it("follows JavaScript and TypeScript modules", () => {
    const auth = "export function login() {}\nexport const LIMIT = 1;\n";
    const rest = "export const LIMIT = 1;\n";
    const app = 'import { login } from "./auth.js";\nlogin();\n';
    const both = { "auth.ts": auth, "app.ts": app };
    const barrel = { "lib/auth.ts": auth, "app.ts": 'import { login } from "./lib";\n' };
    const cart = (body, base = "") =>
      `export class Cart${base} {\n${body}  sum() { return this.addTax(); }\n}\n`;
    return check([
      edit(
        "deleted",
        { ...both, "auth.ts": `${auth}// one\n` },
        { "auth.ts": null },
        "high auth.ts app.ts:1",
      ),
      edit("renamed", both, { "auth.ts": auth.replace("login", "signIn") }, "high auth.ts:-1 app.ts:1"),
      edit("unexported", both, { "auth.ts": auth.slice(7) }, "high auth.ts:-1 app.ts:1"),
      edit("updated", both, { "auth.ts": rest, "app.ts": "export {};\n" }),
      edit("passed on", both, {
        "auth.ts": `export * from "./new.js";\n${rest}`,
        "new.ts": "export function login() {}\n",
      }),
      edit("star of a package", both, { "auth.ts": `export * from "kit";\n${rest}` }),
      edit("became a folder", both, {
        "auth.ts": null,
        "auth/index.ts": auth,
        "app.ts": app.replace(".js", ""),
      }),
      edit(
        "through a barrel",
        { ...barrel, "lib/index.ts": 'export * from "./auth";\n' },
        { "lib/auth.ts": rest },
        "high lib/auth.ts:-1 app.ts:1",
      ),
      edit(
        "dropped star",
        { ...barrel, "lib/index.ts": 'export * from "./auth";\n' },
        { "lib/index.ts": "export {};\n" },
        "high lib/index.ts:-1 app.ts:1",
      ),
      edit(
        "namespace",
        { "auth.ts": auth, "app.ts": 'import * as a from "./auth";\na.login();\n' },
        { "auth.ts": rest },
        "high auth.ts:-1 app.ts:2",
      ),
      edit(
        "default",
        { "b.ts": "export default 1;\n", "a.ts": 'import b from "./b";\n' },
        { "b.ts": "export const b = 1;\n" },
        "high b.ts:-1 a.ts:1",
      ),
      edit(
        "component",
        { "auth.ts": auth, "A.vue": `<script>\n${app}</script>\n` },
        { "auth.ts": rest },
        "high auth.ts:-1 A.vue:2",
      ),
      edit(
        "CommonJS",
        {
          "u.js": "exports.pad = () => 1;\nexports.b = 2;\n",
          "a.js": 'const u = require("./u");\nu.pad();\n',
        },
        { "u.js": "exports.b = 2;\n" },
        "high u.js:-1 a.js:2",
      ),
      edit(
        "own file",
        { "a.ts": "function help() {}\nexport const a = help();\n" },
        { "a.ts": "function aid() {}\nexport const a = help();\n" },
        "high a.ts:-1 a.ts:2",
      ),
      edit(
        "local",
        { "a.ts": "function help() {}\nexport const a = (help) => help();\n" },
        { "a.ts": "export const a = (help) => help();\n" },
      ),
      edit(
        "polyfill",
        { "a.ts": "function structuredClone() {}\nexport const a = structuredClone();\n" },
        { "a.ts": "export const a = structuredClone();\n" },
      ),
      edit("namesake", { ...both, "other.ts": auth }, { "other.ts": rest }),
      edit(
        "method",
        { "a.ts": cart("  addTax() {}\n").replaceAll("addTax", "addDuty") },
        { "a.ts": cart("").replace("addTax", "addDuty") },
        "high a.ts:-2 a.ts:2",
      ),
      edit(
        "inherited",
        {
          "a.ts": cart("  addTax() {}\n", " extends Base"),
          "base.ts": "export class Base {\n  addTax() {}\n}\n",
        },
        { "a.ts": cart("", " extends Base") },
      ),
    ]);
  });

  it("follows Python and Rust modules", () => {
    const auth = "def login():\n    pass\n\nLIMIT = 1\n";
    const pkg = (user) => ({ "p/__init__.py": "", "p/auth.py": auth, "p/app.py": user });
    const rest = { "p/auth.py": "LIMIT = 1\n" };
    const crate = (user) => ({
      "src/lib.rs": "mod auth;\nmod app;\n",
      "src/auth.rs": "pub fn login() {}\npub fn b() {}\n",
      "src/app.rs": user,
    });
    const lessRust = { "src/auth.rs": "pub fn b() {}\n" };
    return check([
      edit("from", pkg("from .auth import login\n"), rest, "high p/auth.py:-1 p/app.py:1"),
      edit("member", pkg("from . import auth\nauth.login()\n"), rest, "high p/auth.py:-1 p/app.py:2"),
      edit("deleted", pkg("from p import auth\n"), { "p/auth.py": null }, "high p/auth.py p/app.py:1"),
      edit(
        "guarded",
        pkg("try:\n    from .auth import login\nexcept ImportError:\n    login = None\n"),
        rest,
      ),
      edit(
        "conditional",
        pkg("if DEBUG:\n    from .auth import login\n"),
        rest,
        "high p/auth.py:-1 p/app.py:2",
      ),
      edit("lazy", pkg("from .auth import login\n"), {
        "p/auth.py": "def __getattr__(name):\n    return name\n",
      }),
      edit("imported now", pkg("from .auth import login\n"), { "p/auth.py": "from other import login\n" }),
      edit(
        "import removed",
        { "a.py": "import os\nos.getcwd()\n" },
        { "a.py": "os.getcwd()\n" },
        "high a.py:-1 a.py:1",
      ),
      edit(
        "method",
        { "a.py": "class A:\n    def tally(self):\n        pass\n    def b(self):\n        self.tally()\n" },
        { "a.py": "class A:\n    def b(self):\n        self.tally()\n" },
        "high a.py:-2 a.py:3",
      ),
      edit("use", crate("use crate::auth::login;\n"), lessRust, "high src/auth.rs:-1 src/app.rs:1"),
      edit("path", crate("fn a() { crate::auth::login(); }\n"), lessRust, "high src/auth.rs:-1 src/app.rs:1"),
      edit(
        "named by its tests",
        { "a.rs": "enum Kind {}\ntype K = Kind;\nmod t {\n    use super::Kind;\n}\n" },
        { "a.rs": "enum Sort {}\ntype K = Kind;\nmod t {\n    use super::Kind;\n}\n" },
        "high a.rs:-1 a.rs:2",
      ),
      edit("mod", crate(""), { "src/auth.rs": null }, "high src/auth.rs src/lib.rs:1"),
      edit("macro", crate("use crate::auth::login;\n"), { "src/auth.rs": "make!(login);\n" }),
      edit(
        "impl",
        { "a.rs": "struct A;\nimpl A {\n    fn weigh(&self) {}\n    fn b(&self) { self.weigh(); }\n}\n" },
        { "a.rs": "struct A;\nimpl A {\n    fn b(&self) { self.weigh(); }\n}\n" },
        "high a.rs:-3 a.rs:3",
      ),
    ]);
  });

  it("follows packages and shared names", () => {
    const go = (name) => ({ "go.mod": "module x.test/m\n", "a/a.go": `package a\n\nfunc ${name}() {}\n` });
    const java = (body) => `package p;\npublic class Auth {\n${body}}\n`;
    const c = "int count_items(void) { return 1; }\n";
    return check([
      edit(
        "Go package",
        { ...go("One"), "a/b.go": "package a\nfunc b() { One() }\n" },
        { "a/a.go": "package a\n" },
        "high a/a.go:-3 a/b.go:2",
      ),
      edit(
        "Go import",
        { ...go("Two"), "m.go": 'package m\nimport "x.test/m/a"\nfunc b() { a.Two() }\n' },
        { "a/a.go": "package a\n" },
        "high a/a.go:-3 m.go:3",
      ),
      edit(
        "Go move",
        { ...go("Three"), "a/b.go": "package a\nfunc b() { Three() }\n" },
        { "a/a.go": "package a\n", "a/c.go": "package a\nfunc Three() {}\n" },
      ),
      edit(
        "Go built-in",
        { ...go("min"), "a/b.go": "package a\nfunc b() { min(1, 2) }\n" },
        { "a/a.go": "package a\n" },
      ),
      edit(
        "Go method",
        {
          "a.go": "package a\ntype T struct{}\nfunc (t *T) Spin() {}\n",
          "b.go": "package a\nfunc b(t *T) { t.Spin() }\n",
        },
        { "a.go": "package a\ntype T struct{}\n" },
        "high a.go:-3 b.go:2",
      ),
      edit(
        "Go local elsewhere",
        { "a.go": "package a\nfunc cut() (cut int) { return }\nfunc b() { cut() }\n" },
        { "a.go": "package a\nfunc snip() (cut int) { return }\nfunc b() { cut() }\n" },
        "high a.go:-2 a.go:3",
      ),
      edit(
        "C# private namesake of a library's",
        { "A.cs": "class A {\n  void GetFields([Kept] Type t) {}\n  void B(Type t) { t.GetFields(); }\n}\n" },
        { "A.cs": "class A {\n  void B(Type t) { t.GetFields(); }\n}\n" },
      ),
      edit(
        "Java class",
        {
          "q/Gone.java": "package q;\npublic class Gone {}\n",
          "r/B.java": "package r;\nimport q.Gone;\nclass B {}\n",
        },
        { "q/Gone.java": null },
        "high q/Gone.java r/B.java:2",
      ),
      edit(
        "Java static",
        {
          "Auth.java": java("  static void verify() {}\n"),
          "B.java": "package p;\nclass B { void b() { Auth.verify(); } }\n",
        },
        { "Auth.java": java("") },
        "high Auth.java:-3 B.java:2",
      ),
      edit(
        "Java overload",
        { "Auth.java": java("  void ask() {}\n  void ask(int a) { ask(); }\n") },
        { "Auth.java": java("  void ask(int a) { ask(); }\n") },
      ),
      edit(
        "Java instance",
        {
          "Auth.java": java("  void renewToken() {}\n"),
          "B.java": "package p; class B { void b(Auth a) { a.renewToken(); } }\n",
        },
        { "Auth.java": java("") },
        "high Auth.java:-3 B.java:1",
      ),
      edit(
        "C#",
        { "A.cs": "namespace N;\nclass Sink {}\n", "B.cs": "namespace N;\nclass B { Sink s; }\n" },
        { "A.cs": null },
        "high A.cs B.cs:2",
      ),
      edit(
        "C",
        {
          "a.c": `${c}int z;\n`,
          "a.h": "int count_items(void);\n",
          "b.c": "int b(void) { return count_items(); }\n",
        },
        { "a.c": "int z;\n" },
        "high a.c:-1 b.c:1",
      ),
      edit(
        "C macro",
        { "a.c": `${c.replace("items", "rows")}int y;\n`, "b.c": "int b(void) { return count_rows(); }\n" },
        { "a.c": "int y;\n", "a.h": "#define count_rows() 1\n" },
      ),
      edit(
        "C++ header",
        { "shape.hpp": "struct S {};\n", "b.cpp": '#include "shape.hpp"\n' },
        { "shape.hpp": null },
        "high shape.hpp b.cpp:1",
      ),
      edit(
        "Ruby file",
        { "auth.rb": "puts 1\n", "b.rb": 'require_relative "auth"\n' },
        { "auth.rb": null },
        "high auth.rb b.rb:1",
      ),
      edit(
        "Ruby method",
        { "a.rb": "class A\n  def tidy_up(a); end\n  def b; tidy_up(1); end\nend\n" },
        { "a.rb": "class A\n  def b; tidy_up(1); end\nend\n" },
        "high a.rb:-2 a.rb:2",
      ),
      edit(
        "Ruby accessor",
        { "a.rb": "class A\n  def full_name; end\n  def b; self.full_name; end\nend\n" },
        { "a.rb": "class A\n  attr_reader :full_name\n  def b; self.full_name; end\nend\n" },
      ),
      edit(
        "PHP class",
        { "A.php": "<?php\nnamespace App;\nclass Jar {}\n", "B.php": "<?php\nuse App\\Jar;\nnew Jar();\n" },
        { "A.php": null },
        "high A.php B.php:3",
      ),
      edit(
        "PHP method",
        { "A.php": "<?php\nclass A {\n  function stir() {}\n  function b() { $this->stir(); }\n}\n" },
        { "A.php": "<?php\nclass A {\n  function b() { $this->stir(); }\n}\n" },
        "high A.php:-3 A.php:3",
      ),
    ]);
  });

  it("reports a moved file, and is silent without trees", async () => {
    const before = { "auth.ts": "export const a = 1;\n", "app.ts": 'import "./auth";\n' };
    const after = { "auth.ts": null, "lib/auth.ts": before["auth.ts"] };
    expect(await run("broken-reference", before, after)).toMatchObject([
      { file: "lib/auth.ts", severity: "high", title: "auth.ts is moved, but other code still uses it" },
    ]);
    expect(await run("broken-reference", before, after, { whole: false })).toEqual([]);
  });
});
