import { expect, test } from "vitest";
import { places, run } from "./run-check.js";

const CONFLICT = `${"<".repeat(7)} ours\n1\n${"=".repeat(7)}\n2\n${">".repeat(7)} theirs\n`;
const OBJECT = '{\n  "a": 1,\n  "b": 2\n}\n';
const COMMA = '{\n  "a": 1,\n}\n';
const DAMAGED = '{\n  "a": 1\n  "b": 2\n}\n';

/** Each row is a path, its text before and after, and what is expected of it. */
async function check(id, rows, options = {}) {
  const side = (at) =>
    Object.fromEntries(rows.filter((row) => row[at] !== null).map((row) => [row[0], row[at]]));
  const findings = await run(id, side(1), side(2), options);
  const found = places(findings).map((place, at) => `${place} ${findings[at].severity ?? ""}`.trim());
  expect(found.sort()).toEqual(rows.flatMap(([path, , , place]) => (place ? `${path}:${place}` : [])).sort());
  return findings;
}

test("a syntax error is placed on the nearest changed line", async () => {
  const body = "function a() {\n  if (b) {\n    c();\n  }\n}\n";
  await check("syntax-error", [
    ["lost.ts", `x();\n\n\n${body}`, `y();\n\n\n${body.replace("  }\n", "")}`, "-7 high"],
    ["cut.go", "package a\nfunc b() {\n\tc()\n}\n", "package a\nfunc b() {\n\tc()\n", "-4 high"],
    ["indent.py", "def a():\n    b()\n    c()\n", "def a():\n    b()\n     c()\n", "3 high"],
    ["new.rb", null, "def a(\n", "1 high"],
    ["already.js", "a(;\n", "a(;\nb();\n"],
    ["modern.ts", "a();\n", "a();\nexport type * from 'b';\n"],
    ["conflict.js", "a();\n", `a(\n${CONFLICT}`],
    ["resolved.js", CONFLICT, "a(\n", "1 high"],
    ["generator.js", null, "const <%= name %> = 1;\n"],
    ["test/fixtures/a.js", null, "a(((\n"],
  ]);
});

test("invalid JSON blocks only when no reader would take it", async () => {
  const findings = await check("invalid-json", [
    ["package.json", OBJECT, COMMA, "2 high"],
    ["a/composer.json", OBJECT, `// a\n${OBJECT}`, "1 high"],
    ["data.json", OBJECT, DAMAGED, "2 high"],
    ["cut.json", null, '[\n  "a",\n', "2 high"],
    ["escape.json", null, '["\\d"]', "1 high"],
    ["unknown.json", OBJECT, COMMA, "2 medium"],
    ["scores.json", null, "[NaN]", "1 medium"],
    ["b/tsconfig.json", COMMA, DAMAGED, "2 medium"],
    ["b/package.json", OBJECT, "", "-1 medium"],
    ["tsconfig.base.json", OBJECT, `// a\n${COMMA}`],
    [".vscode/tasks.json", OBJECT, COMMA],
    ["commented.json", `// a\n${OBJECT}`, `// a\n${COMMA}`],
    ["c/package.json", OBJECT, `\ufeff${OBJECT}`],
    ["empty.json", null, "\n"],
    ["lines.json", null, '{"a":1}\n{"a":2}\n'],
    ["filled.json", null, '{ "a": {{ b }} }\n'],
    ["already.json", DAMAGED, `${DAMAGED}\n`],
    ["conflict.json", OBJECT, CONFLICT],
    ["testdata/package.json", null, "{"],
    ["deep.json", null, `${"[".repeat(100_000)}\n`, "1 high"],
  ]);
  expect(findings.find(({ file }) => file === "package.json")).toMatchObject({
    title: "Invalid JSON: a trailing comma",
    replacement: '  "a": 1',
  });
});

test("an excluded lock file is still read", async () => {
  const rows = [
    ["package-lock.json", OBJECT, DAMAGED, "2 high"],
    ["other.json", OBJECT, DAMAGED],
  ];
  await check("invalid-json", rows, { excluded: true });
});

test("invalid YAML is told from templates and from what readers allow", async () => {
  const limits = [];
  const bomb = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}, *k${n}]\n`).join(
    "",
  );
  const rows = [
    ["indent.yml", "a:\n  b: 1\n", "a:\n  b: 1\n c: 2\n", "3 high"],
    ["tab.yml", "a:\n  b: 1\n", "a:\n\tb: 1\n", "2 high"],
    ["quote.yml", 'a: "b"\nc: "d"\n', 'a: "b\nc: "d"\n', "1 high"],
    ["list.yml", "a: [1]\nb: 2\n", "a: [1\nb: 2\n", "1 high"],
    ["twice.yaml", "a: 1\n---\na: 1\n", "a: 1\n---\na: 1\na: 2\n", "4 medium"],
    ["alias.yml", null, "a: *b\n", "1 medium"],
    ["known.yml", "a: 1\na: 2\n", "b: 0\na: 1\na: 2\n"],
    ["helm.yaml", null, "{{- if .Values.a }}\na: 1\n{{- end }}\n"],
    ["tags.yml", null, "a: !Ref b\nc: !!python/name:d.e\nf: &f {g: 1}\nh:\n  <<: *f\n  <<: *f\n"],
    ["loose.yml", null, "a:\n  b: [\n  1\n]\n"],
    ["folded.yml", null, 'a:\n  b: "c\n  d"\n'],
    ["bomb.yml", null, `k0: &k0 1\n${bomb}`],
    ["deep.yml", null, "[".repeat(20_000)],
    ["huge.yml", null, "- a\n".repeat(140_000)],
  ];
  await check("invalid-yaml", rows, { limits });
  expect(limits).toEqual([
    "deep.yml: its YAML was not checked: it is nested too deeply",
    "huge.yml: its YAML was not checked: it is over 512 KB",
  ]);
});

test.each([
  ["syntax-error", "a.js"],
  ["invalid-json", "package.json"],
  ["invalid-yaml", "a.yml"],
])("%s reads a new file in a patch, and says that it cannot read an edited one", async (id, path) => {
  const limits = [];
  const rows = [
    [path, "[]\n", "[\n"],
    [`new/${path}`, null, "[1,\n", "1 high"],
  ];
  await check(id, rows, { whole: false, limits });
  expect(limits).toEqual([`${path}: a patch lacks the whole file, so its syntax was not checked`]);
});
