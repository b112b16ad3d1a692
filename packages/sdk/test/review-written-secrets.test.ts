import { createRepo } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { reviewWith } from "./helpers.js";
import { WRITTEN_SECRETS } from "./written-secrets.js";

test("no secret that a project might write reaches the model or the review", async () => {
  const files = Object.fromEntries(WRITTEN_SECRETS.map(({ path, text }) => [path, text]));
  const { prompt, result } = await reviewWith(createRepo({ "a.txt": "a\n" }).stage(files));
  const shown = prompt + JSON.stringify(result);
  expect(prompt).toContain("dataSource.setPassword(");
  expect(WRITTEN_SECRETS.filter(({ value }) => shown.includes(value)).map(({ path }) => path)).toEqual([]);
});
