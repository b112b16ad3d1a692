// For the page of @vetdiff/server, which draws a live review with the parts of the single file. Not an API.
export { blockClasses, codeRows, fileSection } from "./html/file.js";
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
