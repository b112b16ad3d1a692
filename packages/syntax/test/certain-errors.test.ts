import { expect, test } from "vitest";
import { createSyntax, syntaxErrorsAdded, syntaxErrorsIn } from "../src/index.js";
import { NEWEST } from "./newest-syntax.js";

const syntax = createSyntax();
const rows = (table: Record<string, string[]>) =>
  Object.entries(table).flatMap(([path, texts]) => texts.map((text) => [path, text]));
const certainIn = async (path: string, text: string) =>
  syntaxErrorsIn(await syntax.read(path, `${text}\n`)).filter(({ certain }) => certain);

const BROKEN = {
  "a.py": [
    "def a()\n    return 1",
    "def a[T](b: T)\n    return b",
    "def a(:\n    return 1",
    "if a\n    b()",
    "if a = 1:\n    b()",
    "a = 'b\nc = 1",
    'def a():\n    """b\n    return 1',
    "a = [1, 2\nb = 3",
    "def a():\n    return 1 +",
    "a = 1 +\nb()",
    "a =\nb = 2",
    "a = = 1",
    "a = 1 $",
    "a(1 2)",
    "def a(left, right):\n    return b(left right)",
    "def a():\n    retrun b",
    "for a range(3):\n    pass",
    "class :\n    pass",
    "import",
    "def a():\n    b()\nreturn 1",
    "def a(b=1, c):\n    pass",
    "from a import",
    "a = 1\nelse:\n    b()",
    "try:\n    a()\nb()",
    "try:\n    a()",
    "def a():\n    b()\nexcept E:\n    pass",
    "```python\na = 1\n```",
    "a = 1\n```",
    "Here is the updated code:\n\na = 1",
    "this will never parse at all !!!",
  ],
  "a.ts": [
    "const a = ;",
    "export const a = 1;\nconst a = 2;",
    "function a( {\n}",
    "const a = 'b;\nc();",
    "const a = `b;\nc();",
    "const a = {\n  b: 1\n  c: 2\n};",
    "export function a() {\n  return b +;\n}",
    "fucntion a() {}",
    "import { a } './a';",
    "/* a\nb();",
    "```ts\nconst a = 1;\n```",
    "export type * from 'a';\nconst b = ;",
  ],
  "a.js": ["const = 1;", "if (a) {\n} else else {\n}", "a();\n```", "// @flow\nfunction a(b: C) {"],
  "a.tsx": ["const a = <b><c></b>;", "const a = (\n  <b>\n);"],
  "a.go": [
    "package a\nfunc b() {\n\tc := \n}",
    'package a\nvar b = "c',
    "package a\nfunc b() {\n\tc := make([]int, 1 2)\n}",
  ],
  "a.rs": ["fn a() {\n    let b = 1\n    c();\n}", "struct A {\n    b: u8\n    c: u8\n}", "fn a() -> {}"],
  "A.java": [
    "class A {\n  int b() {\n    return total\n  }\n}",
    "class A {\n  int b = ;\n}",
    'class A {\n  String b = "c;\n}',
  ],
  "A.cs": ["class A {\n  void B() {\n    var c = 1\n    D();\n  }\n}", "class A {\n  int b = ;\n}"],
  "a.rb": ["class A\n  def b\n    1\nend", "def a\nend\nend", 'a = "b', "```ruby\na = 1\n```"],
  "a.php": ["<?php\n$a = 1\n$b = 2;", "<?php\nfunction a() {", "```php\n<?php\n$a = 1;\n```"],
  "a.c": ["int a(void) {\n  return 1\n}", "int a(void) {"],
  "a.cpp": ["void a() {\n  b(1;\n}"],
};

test.each(rows(BROKEN))("%s is certainly broken: %j", async (path, text) => {
  expect(await certainIn(path, text)).not.toEqual([]);
});

test.each([
  ["a.py", "def f(x):\n    throw ValueError(x)"],
  ["a.py", "def f(x):\n    const y = 1"],
  ["a.py", "def f(x):\n    return new Exception(x)"],
  ["a.js", "function f(x) {\n  if x > 1 and x < 5 {\n    g();\n  }\n}"],
  ["a.js", "export def f(x) {\n  return x;\n}"],
  ["a.js", "export fucntion f(x) {\n  return x;\n}"],
  ["a.ts", "function f() {\n  int n = 1;\n}"],
  ["a.go", "package a\nfunc f() {\n\tlet x = 1\n}"],
  ["A.java", "class A {\n  void f() {\n    raise new Error();\n  }\n}"],
  ["A.java", "class A {\n  pubilc int f() {\n    return 1;\n  }\n}"],
])("in %s, a misspelt keyword or another language's is a certain error: %j", async (path, text) => {
  expect(await certainIn(path, text)).not.toEqual([]);
});

test("type annotations in JavaScript excuse only the declarations that may have some", async () => {
  const typed = "class A {\n  b: number;\n}\nfunction c(d: string) {\n  return d;\n}";
  expect(await certainIn("a.js", typed)).toEqual([]);
  expect(await certainIn("a.js", `${typed}\nconst z = ;`)).toMatchObject([{ line: 7 }]);
});

test.each(rows(NEWEST))("%s has no certain error: %j", async (path, text) => {
  expect(await certainIn(path, text)).toEqual([]);
});

test.each([
  ["a.py", "frozen class A:\n    pass"],
  ["a.ts", "export sealed class A {}"],
  ["a.js", "shared struct A {}"],
  ["a.rs", "pub pure fn a() {}"],
  ["a.go", "package a\nenum B {}"],
])("%s may have a keyword that is newer than the grammar: %j", async (path, text) => {
  expect(syntaxErrorsIn(await syntax.read(path, `${text}\n`))).toMatchObject([{ certain: false }]);
});

test("an old complaint of the parser does not hide a new error in another declaration", async () => {
  const old = "shared struct A {}\nfunction b() {\n  return 1;\n}\n";
  const [before, after] = await Promise.all(
    [old, old.replace("1", "1 +")].map((text) => syntax.read("a.js", text)),
  );
  expect(syntaxErrorsAdded(before, after)).toMatchObject([{ line: 3, certain: true }]);
});

test("Python 2's print is an error only in a file that did without it", async () => {
  const [modern, old] = await Promise.all(
    ['print("a")\n', 'print "a"\n'].map((text) => syntax.read("a.py", text)),
  );
  expect(syntaxErrorsAdded(modern, old)).toMatchObject([{ certain: true }]);
  expect(syntaxErrorsAdded(null, old)).toMatchObject([{ certain: false }]);
  expect(syntaxErrorsAdded(old, old)).toEqual([]);
});

test.each([
  ["a.py", "def a(b=1, /, c=2, *d: int, e, **f):\n    return b\ndef g(h=1, *, i):\n    pass"],
  ["a.js", "{ const a = 1; }\nconst a = 2;\nfor (let b = 0; ; ) { let b; }\nfor (let b = 0; ; );"],
])("%s breaks no rule: %j", async (path, text) => {
  expect(syntaxErrorsIn(await syntax.read(path, `${text}\n`))).toEqual([]);
});
