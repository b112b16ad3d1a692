import { writeFileSync } from "node:fs";
import { build } from "tsup";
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
      {
        name: "ink",
        setup(bundler) {
          // Ink asks for it only while Ink itself is being debugged.
          bundler.onResolve({ filter: /^react-devtools-core$/ }, () => ({ external: true }));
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
  writeFileSync("dist/apps/package.json", '{ "type": "module" }\n');
  // Code that is run from kept bytecode cannot `import()`, so it asks this file to.
  writeFileSync("dist/apps/load.cjs", 'module.exports = (name) => import("./" + name + ".js");\n');
}
