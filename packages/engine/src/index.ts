export { skipReview } from "./blank-review.js";
export { createRedactor } from "./change/redactor.js";
export { type Originals, runDrilldown } from "./drilldown.js";
export type { ReviewJob, ReviewLimits } from "./job.js";
export { probeModel } from "./model/probe.js";
export { type Claim, type Recheck, runRecheck } from "./recheck.js";
export { previewReview, runReview } from "./run-review.js";
