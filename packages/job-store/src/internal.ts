// For vetdiff's own packages, which depend on this one's exact version. Anything here may change in any release.
export { JobStore } from "./jobs/store.js";
export { withLock } from "./lock.js";
export { isRunning, markOf } from "./process-mark.js";
export { writeFileAtomic } from "./write-file-atomic.js";
