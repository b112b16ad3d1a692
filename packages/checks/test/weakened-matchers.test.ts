import { expect, test } from "vitest";
import { places, run } from "./run-check.js";

const script = (line: string) => `it("adds", () => {\n  ${line}\n  expect(other).toBe(1);\n});\n`;
const java = (line: string) => `class ATest {\n  @Test void adds() {\n    ${line}\n  }\n}\n`;

test("an assertion with no matcher cannot fail", async () => {
  const after = {
    "a.test.ts": script("expect(sum);"),
    "b.test.ts": script("expect(sum === 3)"),
    "ATest.java": java("assertThat(sum);"),
    "BTest.java": java("assertThat(sum)\n      .isEqualTo(3);"),
    "chained.test.ts": script("expect(sum)\n    .toBe(3);"),
    "kept.test.ts": script("const subject =\n    expect(sum);"),
    "counted.test.ts": script("expect(2);"),
    "request.test.ts": script("get(app)\n    .expect(body);"),
    "helper.test.ts": 'it("adds", () => {\n  expect(sum === 3);\n});\n',
  };
  expect(places(await run("vacuous-assertion", {}, after)).sort()).toEqual([
    "ATest.java:3",
    "a.test.ts:2",
    "b.test.ts:2",
  ]);
});
