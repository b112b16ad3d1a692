import type { SourceFile, TestRules } from "@vetdiff/syntax";
import { findAssertions } from "./assertions.js";
import { declaredByCalls } from "./calls.js";
import { codeOf } from "./code.js";
import { declaredAsFunctions } from "./functions.js";
import { findMarkers } from "./markers.js";
import type { Test, TestFile } from "./model.js";
import { declaredInRSpec } from "./rspec.js";

const MAX_DEPTH = 20;

/** The tests of a file, with their markers and assertions. `whole` is false for the hunks of a patch. */
export function findTests(source: SourceFile, rules: TestRules, whole: boolean): TestFile {
  const code = codeOf(source, rules);
  const declarations =
    rules.style === "rspec"
      ? declaredInRSpec(code)
      : [...declaredAsFunctions(code), ...declaredByCalls(code)];
  const tests: Test[] = [];
  const open: Test[] = [];
  const owners = new Int32Array(code.text.length).fill(-1);
  for (const declaration of declarations.sort((a, b) => a.start - b.start)) {
    while ((open.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= declaration.start) open.pop();
    if (open.length >= MAX_DEPTH) continue;
    const test = { ...declaration, code, parent: open.at(-1) ?? null, assertions: [] };
    owners.fill(tests.length, test.start, test.end);
    tests.push(test);
    open.push(test);
  }
  const ownerAt = (offset: number) => tests[owners[offset] ?? -1] ?? null;
  for (const assertion of findAssertions(code)) ownerAt(assertion.start)?.assertions.push(assertion);
  return { code, tests, markers: findMarkers(code, tests, ownerAt, whole) };
}

/** A test and the suites around it, innermost first. */
export function lineage(test: Test | null): Test[] {
  const all: Test[] = [];
  for (let each = test; each; each = each.parent) all.push(each);
  return all;
}
