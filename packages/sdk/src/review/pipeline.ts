export { previewReview, probeModel, runDrilldown, runRecheck, runReview, skipReview } from "@vetdiff/engine";
export { prepareJob } from "./prepare-job.js";
