import { defineConfig } from "tsup";
import { notices } from "../../presets/notices.js";
import preset from "../../presets/tsup.js";

// tree-sitter is carried along, because the packed runtime must match its version, and nobody else may have
// started it.
export default defineConfig({
  ...preset,
  noExternal: ["web-tree-sitter"],
  // It makes a `require` for Node's own modules from this. Any path will do, and a CommonJS bundle has no URL.
  define: { "import.meta.url": "process.execPath" },
  esbuildPlugins: [notices()],
});
