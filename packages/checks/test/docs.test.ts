import { readFileSync } from "node:fs";
import { createSyntax } from "@vetdiff/syntax";
import { expect, test } from "vitest";
import { createChecks } from "../src/index.js";

test("the manual lists every check with its default severity", () => {
  const page = readFileSync(new URL("../../../docs/checks.md", import.meta.url), "utf8");
  const rows = [...page.matchAll(/^\| `([a-z-]+)` \| (\w+) \|/gm)].map(
    ([, id, severity]) => `${id} ${severity}`,
  );
  const checks = createChecks(createSyntax()).map(({ id, severity }) => `${id} ${severity}`);
  expect(rows.sort()).toEqual(checks.sort());
});
