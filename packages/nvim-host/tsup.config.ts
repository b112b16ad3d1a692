import { defineConfig } from "tsup";
import { notices } from "../../presets/notices.js";
import preset, { SELF_CONTAINED } from "../../presets/tsup.js";

// The host needs no node_modules, so the package's folder works wherever it is copied.
export default defineConfig({
  ...preset,
  ...SELF_CONTAINED,
  entry: ["src/index.ts", "src/host.ts"],
  esbuildPlugins: [notices()],
});
