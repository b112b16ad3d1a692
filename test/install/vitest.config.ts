import { defineConfig } from "vitest/config";
import preset from "../../vitest.config.js";

// Apart from the other tests, since these need a package registry.
export default defineConfig({
  ...preset,
  test: {
    ...preset.test,
    include: ["test/install/*.install.ts"],
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
