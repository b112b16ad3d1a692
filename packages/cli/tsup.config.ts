import { defineConfig } from "tsup";
import preset from "../../presets/tsup.js";

// One bundle with a chunk for each command: Node then reads a few files at start, not hundreds.
export default defineConfig({
  ...preset,
  entry: ["src/bin.ts"],
  noExternal: [/./],
  minifySyntax: true,
  minifyWhitespace: true,
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
  esbuildOptions(options) {
    options.conditions = ["@vetdiff/source", "module"];
    options.mainFields = ["module", "main"];
  },
});
