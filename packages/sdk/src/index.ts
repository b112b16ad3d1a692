export {
  type Category,
  type ChangeSpec,
  type Check,
  type CheckFinding,
  type CheckInput,
  type ErrorCode,
  type ErrorInfo,
  type FileCoverage,
  type Issue,
  isVetdiffError,
  type Lens,
  type Model,
  type ModelReply,
  type ModelRequest,
  type Preview,
  type Review,
  type ReviewEvent,
  type SavedReview,
  type Severity,
  type SuppressedIssue,
  type Verdict,
  VetdiffError,
} from "@vetdiff/core";
export { formatReview, type ReviewFormat } from "@vetdiff/reporters";
export { type Diagnosis, doctor, type Probe } from "./doctor.js";
export { getReview, listReviews } from "./history.js";
export type { ReviewOptions } from "./review/options.js";
export { preview, review } from "./review/review.js";
export type { Settings } from "./settings/model.js";
export { getUserContext, type InitResult, init, setUserContext } from "./setup.js";
export type { ProjectOptions } from "./workspace.js";
