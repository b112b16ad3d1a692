export { createChecks } from "./builtin-checks.js";
export { scanSecrets } from "./secrets/scan.js";
