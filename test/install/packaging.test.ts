import { cpSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { scratchDir } from "../../packages/testkit/src/index.js";
import { listPackages } from "../../scripts/lib/workspace.mjs";
import { expectReview, ROOT } from "./outsider.js";

const DIST = join(ROOT, "packages/cli/dist");
// Words that the code of each client cannot do without.
const CLIENTS = {
  Redis: /ioredis|bullmq/,
  browser: /connectOverCDP/,
  "terminal interface": /paste-start/,
  GitHub: /octokit-core/,
  GitLab: /\/discussions/,
  "Azure DevOps": /_apis\/git/,
};

const codeIn = (dir) =>
  readdirSync(dir, { recursive: true })
    .filter((file) => /\.(?:c?js|ts)$/.test(file))
    .map((file) => readFileSync(join(dir, file), "latin1"))
    .join("\n");

test("a plain review needs no Redis, browser, terminal interface or forge client", async () => {
  const clientsIn = (code) => Object.keys(CLIENTS).filter((name) => CLIENTS[name].test(code));
  expect(clientsIn(codeIn(DIST))).toEqual(Object.keys(CLIENTS));

  const light = scratchDir();
  const filter = (path) =>
    path.endsWith(".js")
      ? clientsIn(readFileSync(path, "latin1")).length === 0
      : !["playwright", "nvim"].includes(basename(path));
  cpSync(DIST, light, { recursive: true, filter });
  expect(clientsIn(codeIn(light))).toEqual([]);
  await expectReview([process.execPath, join(light, "bin.js"), "--format", "json"]);
});

test("each package has one entry, and caret ranges on the others", () => {
  for (const { name, manifest } of listPackages()) {
    const entries = Object.keys(manifest.exports ?? { ".": "" }).filter((path) => !path.endsWith(".json"));
    if (!manifest.private) expect(entries, name).toEqual(["."]);
    const ranges = Object.entries({ ...manifest.dependencies, ...manifest.devDependencies });
    // pnpm publishes `workspace:^` as a caret range.
    const pinned = ranges.filter(([used, range]) => used.startsWith("@vetdiff/") && range !== "workspace:^");
    expect(pinned, name).toEqual([]);
  }
});
