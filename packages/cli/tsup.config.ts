import { mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { defineConfig } from "tsup";
import preset from "../../presets/tsup.js";

const GRAMMARS = "../syntax/grammars";

// One CommonJS bundle, the only form whose bytecode Node 20 lets `bin.ts` keep. A module behind `import()`
// still runs only when it is asked for, and the grammars stay in files of their own.
export default defineConfig({
  ...preset,
  entry: ["src/bin.ts", "src/start.ts"],
  format: "cjs",
  splitting: false,
  outExtension: () => ({ js: ".js" }),
  noExternal: [/^(?!#grammars\/)/],
  minifySyntax: true,
  minifyWhitespace: true,
  esbuildPlugins: [
    {
      name: "tree-sitter",
      setup(build) {
        build.onResolve({ filter: /^#grammars\// }, ({ path }) => ({
          path: `./${path.slice(1)}.js`,
          external: true,
        }));
        // Its ES module declares a `require` of its own, which would hide the bundle's.
        const path = realpathSync("../syntax/node_modules/web-tree-sitter/web-tree-sitter.cjs");
        build.onResolve({ filter: /^web-tree-sitter$/ }, () => ({ path }));
      },
    },
  ],
  esbuildOptions(options) {
    options.conditions = ["@vetdiff/source", "module"];
    options.mainFields = ["module", "main"];
    options.supported = { "dynamic-import": false };
  },
  async onSuccess() {
    writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
    // As a function in plain ASCII, the bundle goes to V8 without being decoded or copied.
    const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    const bundle = readFileSync("dist/start.js", "utf8").replace(/[\x80-\uffff]/g, escaped);
    writeFileSync("dist/start.js", `(function (require, __filename, __dirname) {${bundle}\n})`);
    mkdirSync("dist/grammars", { recursive: true });
    for (const name of readdirSync(GRAMMARS)) {
      const module = readFileSync(`${GRAMMARS}/${name}`, "utf8");
      writeFileSync(`dist/grammars/${name}`, module.replace(/^export default /m, "module.exports = "));
    }
  },
});
