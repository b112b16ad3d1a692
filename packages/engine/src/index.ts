export { skipReview } from "./blank-review.js";
export type { ReviewJob, ReviewLimits } from "./job.js";
export { probeModel } from "./model/probe.js";
export { previewReview, runReview } from "./run-review.js";
