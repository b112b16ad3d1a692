import { expect, test } from "vitest";
import { places, run } from "./run-check.js";

const suite = (head: string) => `${head}("adds", () => {\n  expect(add(1)).toBe(2);\n});\n`;
const [GOOD, BAD] = ["def a():\n    pass\n", "def a()\n    pass\n"];

test.each(["fixtures", "test/fixtures", "vendor/kit", "samples"])(
  "a test that is newly skipped in %s blocks",
  async (folder) => {
    const path = `${folder}/a.test.js`;
    const findings = await run("skipped-test", { [path]: suite("it") }, { [path]: suite("it.skip") });
    expect(findings).toMatchObject([{ file: path, severity: "high" }]);
  },
);

test("new test data is passed over, and the coverage says so", async () => {
  const limits = [];
  const after = { "test/fixtures/a.test.js": suite("it.only"), "src/fixtures/b.test.js": suite("it.only") };
  expect(places(await run("focused-test", {}, after, { limits }))).toEqual(["src/fixtures/b.test.js:1"]);
  expect(limits).toEqual([
    "test/fixtures/a.test.js: new test data or vendored code, which most checks pass over",
  ]);
});

test("a file in a folder of samples must parse if it is imported, or is not for tests", async () => {
  const limits = [];
  const paths = ["tests/fixtures/db.py", "tests/fixtures/data.py", "src/fixtures/match.py", "vendor/kit.py"];
  const each = (text: string) => Object.fromEntries(paths.map((path) => [path, text]));
  const before = { ...each(GOOD), "tests/__init__.py": "", "tests/test_a.py": "from .fixtures import db\n" };
  const findings = await run("syntax-error", before, { ...each(BAD), "testdata/new.py": "(\n" }, { limits });
  expect(places(findings)).toEqual(["src/fixtures/match.py:1", "tests/fixtures/db.py:1", "vendor/kit.py:1"]);
  expect(limits.map((limit) => limit.split(":")[0])).toEqual(["testdata/new.py", "tests/fixtures/data.py"]);
});

test("conflict markers in an existing fixture or in vendored code block", async () => {
  const conflict = `${"<".repeat(7)} ours\n1\n${"=".repeat(7)}\n2\n${">".repeat(7)} theirs\n`;
  const after = { "fixtures/a.js": conflict, "vendor/b.js": conflict };
  const findings = await run("conflict-marker", { "fixtures/a.js": "1\n" }, after);
  expect(findings.map(({ severity }) => severity ?? "blocker")).toEqual(["blocker", "blocker"]);
});

test.each([
  ["skipped-test", 'it["skip"]'],
  ["focused-test", "it['only']"],
])("%s knows %s", async (id, head) => {
  const findings = await run(id, { "a.test.js": suite("it") }, { "a.test.js": suite(head) });
  expect(findings).toMatchObject([{ line: 1, replacement: 'it("adds", () => {' }]);
});
