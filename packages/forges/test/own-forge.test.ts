import { scratchDir } from "@vetdiff/testkit";
import { expect, test, vi } from "vitest";
import { reviewPullRequest } from "../src/index.js";

test.each([
  { forgeUrl: undefined },
  { forgeUrl: "no address" },
  { repo: "" },
  { pr: "first" },
  { forge: {} },
])("an adapter is not called when its location has %j", async (fault) => {
  const forge = { pull: vi.fn() };
  const where = { forge, forgeUrl: "file:///forge", repo: "shop", pr: 1, ...fault };
  await expect(reviewPullRequest({ cwd: scratchDir(), env: {}, ...where })).rejects.toMatchObject({
    code: "INVALID_ARGUMENT",
    hint: expect.stringContaining("forgeUrl"),
  });
  expect(forge.pull).not.toHaveBeenCalled();
});
