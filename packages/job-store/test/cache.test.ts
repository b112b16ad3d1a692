import { readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { createReviewCache } from "../src/index.js";

test("it is private, and prunes itself to the entries that were used last", async () => {
  const dir = join(scratchDir(), "cache");
  const open = () => createReviewCache({ dir, bound: { entries: 2, bytes: 1e6 } });
  const cache = open();
  for (const key of ["../a", "b", "c"]) await cache.set(key, [key]);
  for (const name of readdirSync(dir)) utimesSync(join(dir, name), 1000, 1000);
  expect([await cache.get("../a"), statSync(dir).mode & 0o777]).toEqual([["../a"], 0o700]);

  await open().set("d", ["d"]);
  expect(await Promise.all(["../a", "b", "c", "d"].map(cache.get))).toEqual([["../a"], null, null, ["d"]]);
  rmSync(dir, { recursive: true });
  expect(await cache.get("d")).toBeNull();
});
