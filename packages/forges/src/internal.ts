// For vetdiff's own service, which depends on this package's exact version. Anything here may change in any release.
export { FORGE_KINDS, type Forge, type Place, type PullRequest } from "./forge.js";
export { locateRepository } from "./locate.js";
export { openForge } from "./open-forge.js";
export { reviewOpenPull } from "./review-pull-request.js";
