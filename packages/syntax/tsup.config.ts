import { defineConfig } from "tsup";
import { notices } from "../../presets/notices.js";
import preset from "../../presets/tsup.js";

// tree-sitter is carried along, because `flatten.ts` needs this very version, and a runtime that nobody else
// has started.
export default defineConfig({
  ...preset,
  noExternal: ["web-tree-sitter"],
  // It makes a `require` for Node's own modules from this. Any path will do, and a CommonJS bundle has no URL.
  define: { "import.meta.url": "process.execPath" },
  esbuildPlugins: [notices()],
});
