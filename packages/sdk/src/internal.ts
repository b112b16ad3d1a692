// For vetdiff's own hosts, which depend on this package's exact version. Anything here may change in any release.
export { inTurn } from "./turn/ports.js";
