import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchDir } from "../src/repo.js";

/** Bundles a program into one CommonJS file with nothing beside it, and returns its path. */
export async function bundleProgram(source: URL): Promise<string> {
  const { build } = await import("tsup");
  const outDir = scratchDir();
  await build({
    config: false,
    silent: true,
    entry: { program: fileURLToPath(source) },
    outDir,
    format: "cjs",
    target: "node20",
    noExternal: [/^/],
    outExtension: () => ({ js: ".cjs" }),
    esbuildOptions(options) {
      options.conditions = ["@vetdiff/source", "module"];
      options.mainFields = ["module", "main"];
    },
  });
  return join(outDir, "program.cjs");
}
