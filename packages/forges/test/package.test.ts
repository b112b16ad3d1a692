import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

test("npm is left no Octokit to install, since it would choose one that needs Node 22", () => {
  const { dependencies, scripts } = JSON.parse(
    readFileSync(new URL("../package.json", import.meta.url), "utf8"),
  );
  expect(Object.keys(dependencies).filter((name) => name.includes("octokit"))).toEqual([]);
  expect(scripts.build).toBe("tsup");
});
