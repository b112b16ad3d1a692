import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { SummaryReporter } from "./presets/vitest.reporter.js";

// One preset for the whole tree: a package's own `test` script points here with `--dir`.
export default defineConfig({
  ssr: { resolve: { conditions: ["@vetdiff/source", "node", "import"] } },
  test: {
    include: ["**/test/**/*.test.ts"],
    setupFiles: [fileURLToPath(new URL("presets/vitest.setup.ts", import.meta.url))],
    reporters: ["default", new SummaryReporter()],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: "100%",
  },
});
