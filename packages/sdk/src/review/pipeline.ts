export { scanSecrets } from "@vetdiff/checks";
export { previewReview, probeModel, runDrilldown, runRecheck, runReview, skipReview } from "@vetdiff/engine";

export { chooseModel, prepareJob } from "./prepare-job.js";
