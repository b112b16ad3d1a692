export { withLock } from "./lock.js";
export { isLoopback } from "./loopback.js";
export { findLink, makePrivateFolder } from "./private-folder.js";
export { isRunning, markOf, type ProcessMark } from "./process-mark.js";
export { nullIfMissing, storeError } from "./store-error.js";
export { TEMPORARY_NAME, writeFileAtomic } from "./write-file-atomic.js";
