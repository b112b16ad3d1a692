export { formatReview, type ReviewFormat } from "./format-review.js";
export { codeRows, fileSection } from "./html/file.js";
export { logo, reviewFrame } from "./html/frame.js";
export { type IssueView, issueCard, issueEntry } from "./html/issue.js";
export {
  type FileLayout,
  layOut,
  type Part,
  type Placing,
  readFiles,
  type ShownFile,
} from "./html/layout.js";
export { type Content, html, type Markup, prose } from "./html/markup.js";
export { reviewStyles } from "./html/styles.js";
export {
  errorBox,
  fileEntries,
  noticeBox,
  reviewSummary,
  severityChips,
  verdictBadge,
} from "./html/summary.js";
export { compactJson, formatJson } from "./json.js";
export { codeBlock, codeSpan, inertLine, inertProse } from "./markdown/inert.js";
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
export { coverageSections, oneLine, placeOf, shortFingerprint, sideNote, verdictOf, visibleLine } from "./wording.js";
export { columnsOf, sliceColumns, truncate, wrapText } from "./columns.js";
export { type CodeToken, highlightLine } from "./highlight.js";
