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
