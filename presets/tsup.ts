import type { Options } from "tsup";

/** How every package is built. Declarations come from `tsc`, so running the CLI never waits for them. */
export default {
  entry: ["src/index.ts"],
  format: "esm",
  target: "node20",
  clean: true,
  splitting: true,
  removeNodeProtocol: false,
} satisfies Options;

/** For a program that carries its dependencies, some of which call `require`. */
export const SELF_CONTAINED = {
  noExternal: [/^/],
  minifySyntax: true,
  minifyWhitespace: true,
  esbuildOptions(options) {
    options.conditions = ["@vetdiff/source", "module"];
  },
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
} satisfies Options;
