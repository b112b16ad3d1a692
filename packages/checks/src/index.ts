export { builtinChecks } from "./builtin-checks.js";
export { scanSecrets } from "./secrets/scan.js";
