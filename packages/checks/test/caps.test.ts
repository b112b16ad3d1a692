import { expect, it } from "vitest";
import { run } from "./run-check.js";

const many = (line) => Array.from({ length: 25 }, (_, n) => `${line(n)}\n`).join("");
const test = (n, head = "it", body = `expect(f${n}()).toBe(${n});`) =>
  `${head}("t${n}", () => {\n  g();\n  ${body}\n});`;
const tests = { "a.test.js": many((n) => test(n)) };
const imports = many((n) => `import "package-${n}";`);

it.each([
  ["focused-test", tests, { "a.test.js": many((n) => test(n, "it.only")) }],
  ["skipped-test", tests, { "a.test.js": many((n) => test(n, "it.skip")) }],
  ["removed-assertion", tests, { "a.test.js": many((n) => test(n, "it", "")) }],
  ["vacuous-assertion", tests, { "a.test.js": many((n) => test(n, "it", "expect(true).toBe(true);")) }],
  ["undeclared-package", { "package.json": "{}", "a.js": "" }, { "a.js": imports }],
  ["missing-import", {}, { "a.js": many((n) => `import "./absent-${n}.js";`) }],
  [
    "missing-import",
    { "b.js": "export {};\n" },
    { "a.js": `import {\n${many((n) => `f${n},`)}} from "./b.js";\n` },
  ],
  [
    "broken-reference",
    {
      "a.js": many((n) => `export function f${n}() {}`),
      "b.js": many((n) => `import { f${n} } from "./a.js";`),
    },
    { "a.js": "export const other = 1;\n" },
  ],
])("%s says in the coverage that it stopped at 20 findings", async (id, before, after) => {
  const limits = [];
  expect(await run(id, before, after, { limits })).toHaveLength(20);
  expect(limits).toEqual([expect.stringMatching(/^a(\.test)?\.js: .*more .* (not|may not be) listed$/)]);
});

it("does not let mild findings crowd out one that blocks", async () => {
  const born = many((n) => test(`new${n}`, "it.skip", `expect(other${n}).toEqual([]);`));
  const findings = await run(
    "skipped-test",
    { "a.test.js": test(1) },
    { "a.test.js": born + test(1, "it.skip") },
  );
  expect(findings[0]).toMatchObject({ severity: "high", title: expect.stringContaining("is now skipped") });
});

it("says in the coverage that it stopped judging empty handlers", async () => {
  const limits = [];
  const after = { "a.js": "go().catch(() => {});\n".repeat(201) };
  expect(await run("swallowed-error", {}, after, { limits })).toHaveLength(200);
  expect(limits).toEqual(["a.js: more swallowed errors may not be listed"]);
});
