interface Apps {
  ide: typeof import("./apps/ide.js");
  mcp: typeof import("./apps/mcp.js");
  "pull-request": typeof import("./apps/pull-request.js");
  serve: typeof import("./apps/serve.js");
  service: typeof import("./apps/service.js");
  ui: typeof import("./apps/ui.js");
}

// In a variable, so that the bundler leaves it to run time.
const LOADER = ["./apps", "load.cjs"].join("/");

/** Loads a command that is bundled apart. See `tsup.apps.ts`. */
export function loadApp<K extends keyof Apps>(name: K): Promise<Apps[K]> {
  return require(LOADER)(name);
}
