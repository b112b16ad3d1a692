import type { Issue, Review } from "@vetdiff/core";
import { oneLine, verdictLabel } from "../wording.js";
import { blockClasses, codeRows, fileSection } from "./file.js";
import { issueAnchor, issueCard, issueEntry } from "./issue.js";
import { type LayoutPart, layOutFiles, parseShownFiles } from "./layout.js";
import { html } from "./markup.js";
import { logo, reviewShell } from "./shell.js";
import { reviewStyles, scriptlessStyles } from "./styles.js";
import { fileEntries, noticeBox, reviewSummary, severityChips } from "./summary.js";

/** One file that runs no script and loads nothing. Without a diff, each issue shows its own lines. */
export function reviewAsHtml(review: Review & { diff?: string }): string {
  const files = parseShownFiles(review.diff ?? "");
  const layouts = layOutFiles(files ?? [], review.issues, review.coverage);
  const viewOf = (issue: Issue) => ({ failOn: review.fail_on, href: `#${issueAnchor(issue)}` });
  const blockOf = (path: string, parts: LayoutPart[]) => {
    const drawn = parts.map((part) =>
      part.kind === "rows"
        ? codeRows(path, part.rows, part.marks)
        : issueCard(part.issue, part.placement, viewOf(part.issue)),
    );
    return html`<div class="${blockClasses(parts)}">${drawn}</div>`;
  };
  const body = reviewShell({
    summary: [
      reviewSummary(review, `${review.created_at.slice(0, 16).replace("T", " ")} UTC`),
      !files && noticeBox("The saved diff could not be read, so each issue shows only its own lines."),
    ],
    chips: severityChips(review.issues),
    entries: review.issues.map((issue) => issueEntry(issue, viewOf(issue))),
    fileEntries: fileEntries(layouts),
    files: layouts.map((layout) =>
      fileSection(
        layout,
        layout.blocks.map((parts) => blockOf(layout.file.path, parts)),
      ),
    ),
  });
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
${html`<title>${verdictLabel(review)} · ${oneLine(review.change.label)} · vetdiff</title>`.markup}
<style>${reviewStyles()}${scriptlessStyles()}</style></head>
${html`<body><header class="bar"><span class="brand">${logo()}vetdiff</span><span class="facts">Review ${oneLine(review.id)}</span></header><main>${body}</main></body>`.markup}</html>
`;
}
