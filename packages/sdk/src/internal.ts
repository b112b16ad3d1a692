// For vetdiff's own hosts, which depend on this package's exact version. Anything here may change in any release.

export { readDismissals } from "./project/dismissals.js";
export { userConfigDir, userDataDir } from "./project/folders.js";
export { withProjectLock } from "./project/lock.js";
export { JOBS_DIR, PROJECT_DIR } from "./project/paths.js";
export { serverRules } from "./project/server-files.js";
export { treeFiles } from "./project/tree-files.js";
export { createRedact } from "./redact.js";
export { readSetupFor } from "./review/base-setup.js";
export { loadChange } from "./review/load-change.js";
export { checkOptions } from "./review/options.js";
export { recheckIn } from "./review/recheck.js";
export { type HostOverrides, loadPipeline, previewIn, reviewIn } from "./review/review.js";
export { type Connection, readSetup, reconnect, type Setup } from "./review/setup.js";
export { openReviewStore } from "./review-store.js";
export { inSandbox } from "./sandbox.js";
export { modelSources } from "./settings/model-sources.js";
export { inTurn, turnPorts } from "./turn/ports.js";
export { redactPaths } from "./turn/redact-names.js";
export { inFolder, inRepository, type Workspace } from "./workspace.js";
