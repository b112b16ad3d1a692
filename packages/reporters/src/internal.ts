// For vetdiff's own interfaces, which share the reports' wording and the parts of the single file. Not an API.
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
export { compactJson } from "./json.js";
export { codeBlock, codeSpan, inertLine, inertProse } from "./markdown/inert.js";
export { coverageSections, oneLine, placeOf, shortFingerprint, sideNote, verdictOf } from "./wording.js";
