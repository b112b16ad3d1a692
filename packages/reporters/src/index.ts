export { formatReview, type ReviewFormat } from "./format-review.js";
export { formatJson } from "./json.js";
export { formatChanges } from "./text/changes.js";
export { formatError } from "./text/error.js";
export { formatHistory } from "./text/history.js";
export { formatIssue } from "./text/issue.js";
export { formatPlan } from "./text/plan.js";
export { formatPreview } from "./text/preview.js";
export {
  formatAppliedPatch,
  formatDecision,
  formatJournalStep,
  formatSnapshot,
  formatVerification,
} from "./text/steps.js";
export type { TextOptions } from "./text/style.js";
