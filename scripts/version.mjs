// Runs `changeset version`. Changesets sees no need to release a bundle when a package inside it changes, since
// that is only a devDependency, so this adds a changeset for each such bundle first.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import readChangesets from "@changesets/read";
import { tool } from "./lib/tools.mjs";
import { listPackages, root } from "./lib/workspace.mjs";

const BUNDLES = ["@vetdiff/cli", "@vetdiff/nvim-host"];

const manifests = new Map(listPackages().map(({ manifest }) => [manifest.name, manifest]));
const changesets = await readChangesets(root);
const released = new Set(changesets.flatMap(({ releases }) => releases.map(({ name }) => name)));

for (const bundle of BUNDLES) {
  const changed = packagesIn(bundle).filter((name) => released.has(name));
  if (changed.length === 0) continue;
  const changeset = `---\n"${bundle}": patch\n---\n\nIncludes the changes to ${changed.join(", ")}.\n`;
  writeFileSync(join(root, ".changeset", `bundle-${bundle.split("/")[1]}.md`), changeset);
}
process.exitCode = tool("@changesets/cli", "changeset", ["version"]).status;

/** @param {string} bundle */
function packagesIn(bundle) {
  const names = new Set([bundle]);
  for (const name of names) {
    const { dependencies, devDependencies } = manifests.get(name) ?? {};
    const used = Object.keys({ ...dependencies, ...(BUNDLES.includes(name) && devDependencies) });
    for (const each of used) if (manifests.has(each)) names.add(each);
  }
  return [...names].slice(1).sort();
}
