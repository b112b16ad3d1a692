export {
  type AppliedPatch,
  type Category,
  type ChangedFile,
  type ChangeSpec,
  type Changes,
  type Check,
  type CheckFinding,
  type CheckInput,
  type Decision,
  type Drilldown,
  type ErrorCode,
  type ErrorInfo,
  type Feedback,
  type FileCoverage,
  type Issue,
  isVetdiffError,
  type JournalStep,
  type Lens,
  type Model,
  type ModelReply,
  type ModelRequest,
  type PendingHunk,
  type Preview,
  type Review,
  type ReviewEvent,
  type SavedReview,
  type Severity,
  type Snapshot,
  type SuppressedIssue,
  type Verdict,
  type Verification,
  VetdiffError,
} from "@vetdiff/core";
export { formatReview, type ReviewFormat } from "@vetdiff/reporters";
export { type DismissOptions, type DismissResult, dismiss } from "./dismiss.js";
export { type Diagnosis, doctor, type Probe } from "./doctor.js";
export { type DrilldownOptions, type DrilldownResult, drilldown } from "./drilldown.js";
export { getReview, listReviews } from "./history.js";
export type { ReviewOptions } from "./review/options.js";
export { preview, review } from "./review/public.js";
export type { Settings } from "./settings/model.js";
export { getUserContext, type InitResult, init, setUserContext } from "./setup.js";
export { type ApplyOptions, apply, type VerifyOptions, verify } from "./turn/apply.js";
export {
  type AcceptOptions,
  accept,
  type ChangesOptions,
  changes,
  feedback,
  type RejectOptions,
  redo,
  reject,
  type SnapshotOptions,
  snapshot,
  type UndoOptions,
  undo,
} from "./turn/turn.js";
export type { ProjectOptions } from "./workspace.js";
