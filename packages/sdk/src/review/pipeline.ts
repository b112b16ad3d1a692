export { previewReview, probeModel, runDrilldown, runReview, skipReview } from "@vetdiff/engine";
export { createSyntax } from "@vetdiff/syntax";
export { prepareJob } from "./prepare-job.js";
