import { expect, test } from "vitest";
import { createSyntax, syntaxErrorsAdded, syntaxErrorsIn } from "../src/index.js";

const syntax = createSyntax();

test.each([
  ["a.ts", "function a() {\n  if (b) {\n    c();\n}\n", "bracket", 2],
  ["a.tsx", "const a = <b><c></b>;\n", "grammar", 1],
  ["a.js", "a();\nconst = 1;\n", "grammar", 2],
  ["a.py", "def a():\n    b = 1\n      c = 2\n", "indentation", 3],
  ["a.py", "def a():\n    b = 1\n  c = 2\n", "indentation", 3],
  ["a.py", "if a:\nb()\n", "indentation", 2],
  ["a.py", "if a:\n\tb()\n        c()\n", "indentation", 3],
  ["a.py", "a = 1\ndef b():\n", "indentation", 2],
  ["a.go", "package a\nfunc b() {\n\tc(1\n}\n", "bracket", 3],
  ["a.rs", "fn a() {\n    let b = 1\n    c();\n}\n", "grammar", 2],
  ["A.java", "class A {\n  int b = 1\n}\n", "grammar", 2],
  ["a.c", "int a(void) {\n  return 1\n}\n", "grammar", 2],
  ["a.c", "#if A\nvoid a() {\n#else\nvoid a() {}\n#endif\n", "bracket", 2],
  ["a.c", 'int a;\nint b = c("d);\n', "bracket", 2],
  ["a.cpp", "void a() {}\n}\n", "bracket", 2],
  ["A.cs", "class A {\n  void B() {\n", "bracket", 2],
  ["a.rb", "def a\n  b(1,, 2)\nend\n", "grammar", 2],
  ["a.php", "<?php\n$a = 1\n$b = 2;\n", "grammar", 2],
])("%s is broken: %j", async (path, text, kind, line) => {
  expect(syntaxErrorsIn(await syntax.read(path, text))[0]).toMatchObject({ kind, line });
});

test.each([
  ["a.ts", "export type * from 'a';"],
  ["a.ts", "interface A {\n  <T>(a: T): void\n  <U>(a: U): void\n}"],
  ["a.ts", "interface A<in T, out U> {}"],
  ["a.tsx", 'const a = <a href="?a=1&b=2">A & B</a>;'],
  ["a.js", "// @flow\nconst a: number = 1;"],
  ["a.py", "def a[T = int](): pass"],
  ["a.py", 'def a():\n    b = (1 +\n2)\n    c = """\n  d:\n""" \\\n  "e\\\nf"\n  # g\n    return {1:\n  2}'],
  ["a.go", "package a\nvar b = new(1 + 2)"],
  ["a.rs", 'unsafe extern "C" { pub safe fn a(); }'],
  ["a.rs", "macro_rules! a { (~) => {} }"],
  ["A.java", "import module java.base;"],
  ["a.c", "#if A\nif (a) {\n#else\nif (b) {\n#endif\n}\nEXPORT int API c(void) NOTHROW;"],
  ["a.h", "#define A { \\\n  /* b \\\n  */ \\\n  }\nBEGIN c d e;"],
  ["A.cs", "class A\n#if B\n  : C\n#endif\n{ int[] d = []; }"],
  ["A.cs", "class A { void B() { c[d] = [type]; } }"],
  ["a.rb", 'def a = puts "b"'],
  ["a.php", "<?php (void) a();"],
  ["a.ts", '<?xml version="1.0"?>\n<TS></TS>'],
])("%s may be valid, whatever the grammar says: %j", async (path, text) => {
  expect(syntaxErrorsIn(await syntax.read(path, `${text}\n`))).toEqual([]);
});

test("a declaration that the parser already could not follow is faulted only for its brackets", async () => {
  const [before, worse, unbalanced] = await Promise.all(
    ["a b c;\n", "a b c;\n  d e f;\n", "a b c;\n{\n"].map((text) => syntax.read("a.js", text)),
  );
  expect(syntaxErrorsAdded(before, worse)).toEqual([]);
  expect(syntaxErrorsAdded(before, unbalanced)).toMatchObject([{ kind: "bracket", line: 2 }]);
});

test.each([
  ["a.js", "((((((((\n".repeat(5000)],
  ["a.rb", `a = <<${"A".repeat(300)}\nb\n`],
  ["a.py", 'f"{\n'.repeat(2000)],
  ["a.rb", `${"<<AAAAAAAA,".repeat(40)}\n`.repeat(10)],
  ["a.rs", Array.from({ length: 20_000 }, (_, at) => String.fromCharCode((at * at + at * 7) % 199)).join("")],
])("junk in %s spoils no later parse", async (path, junk) => {
  syntaxErrorsIn(await syntax.read(path, junk));
  expect((await syntax.read(path, "a(1);\n")).root.hasError).toBe(false);
});
