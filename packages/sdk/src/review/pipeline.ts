export { scanSecrets } from "@vetdiff/checks";
export { previewReview, probeModel, runDrilldown, runRecheck, runReview, skipReview } from "@vetdiff/engine";
export { createSyntax } from "@vetdiff/syntax";
export { chooseModel, prepareJob } from "./prepare-job.js";
