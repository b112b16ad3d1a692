import { cpSync, realpathSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { build } from "tsup";
import { notices } from "../../presets/notices.js";
import preset, { SELF_CONTAINED } from "../../presets/tsup.js";

/**
 * Builds the commands in `src/apps/`, whose large libraries no review should load and which may run for long,
 * as ordinary ES modules. They share the main bundle's grammars.
 */
export async function buildApps(): Promise<void> {
  await build({
    ...preset,
    ...SELF_CONTAINED,
    config: false,
    entry: ["src/apps/*.ts"],
    outDir: "dist/apps",
    silent: true,
    noExternal: [/^(?!#grammars\/)/],
    define: { "process.env.NODE_ENV": '"production"' },
    esbuildPlugins: [
      notices(),
      {
        name: "ink",
        setup(bundler) {
          // Ink asks for it only while Ink itself is being debugged.
          bundler.onResolve({ filter: /^react-devtools-core$/ }, () => ({ external: true }));
        },
      },
      {
        name: "playwright",
        setup(bundler) {
          bundler.onResolve({ filter: /^playwright-core$/ }, () => ({
            path: "../playwright/index.mjs",
            external: true,
          }));
        },
      },
      {
        name: "grammars",
        setup(bundler) {
          bundler.onResolve({ filter: /^#grammars\// }, ({ path }) => ({
            path: `../${path.slice(1)}.js`,
            external: true,
          }));
        },
      },
    ],
  });
  copyPlaywright();
  writeFileSync("dist/apps/package.json", '{ "type": "module" }\n');
  // Code that is run from kept bytecode cannot `import()`, so it asks this file to.
  writeFileSync("dist/apps/load.cjs", 'module.exports = (name) => import("./" + name + ".js");\n');
}

/** It finds its own files by their paths, so it is copied whole, less its types, installers and web pages. */
function copyPlaywright(): void {
  const source = realpathSync("../ide-driver/node_modules/playwright-core");
  const filter = (path: string) => !/^(bin|types|node_modules|lib[\\/]vite)$/.test(relative(source, path));
  cpSync(source, "dist/playwright", { recursive: true, filter });
}
