import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/**
 * @typedef {object} Manifest
 * @property {string} name
 * @property {boolean} [private]
 * @property {string} [packageManager]
 * @property {string | Record<string, string>} [bin]
 * @property {Record<string, string>} [dependencies]
 * @property {Record<string, string>} [devDependencies]
 * @property {Record<string, { types?: string }>} [exports]
 */

/**
 * @param {string} dir
 * @returns {Manifest}
 */
export function readManifest(dir) {
  return JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
}

/** Everything under packages/. `name` is the folder's. */
export function listPackages() {
  return readdirSync(join(root, "packages"))
    .sort()
    .map((name) => ({ name, dir: join(root, "packages", name) }))
    .filter(({ dir }) => existsSync(join(dir, "package.json")))
    .map((each) => ({ ...each, manifest: readManifest(each.dir) }));
}
