import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { scratchDir } from "../../packages/testkit/src/index.js";
import { copyOfCheckout, expectReview, projectWith, run, USER_ENV } from "./outsider.js";

let url: string;
beforeAll(() => {
  url = `git+${pathToFileURL(copyOfCheckout().dir)}`;
});

test("npm install from a git URL gives the command, and no dependencies", async () => {
  const modules = join(await projectWith([url]), "node_modules");
  expect(readdirSync(modules).filter((name) => !name.startsWith("."))).toEqual(["vetdiff-monorepo"]);
  for (const name of ["vetdiff", "ai-review"])
    await expectReview([join(modules, ".bin", name), "--format", "json"]);
});

test("npx runs a review from a git URL", async () => {
  // npx installs into npm's cache. This one shares the user's downloads, and leaves nothing else there.
  const cache = scratchDir();
  const downloads = join((await run(cache, ["npm", "config", "get", "cache"])).trim(), "_cacache");
  mkdirSync(downloads, { recursive: true });
  symlinkSync(downloads, join(cache, "_cacache"));
  const npx = ["npx", "--yes", url];
  await run(scratchDir(), [...npx, "--version"], { env: { ...USER_ENV, npm_config_cache: cache } });
  // The review gets none of the user's settings, so npx has no registry either.
  const settings = {
    npm_config_cache: cache,
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
  };
  await expectReview([...npx, "--format", "json"], settings);
});
