import { type Review, VetdiffError } from "@vetdiff/core";
import { reviewAsHtml } from "./html/document.js";
import { formatJson } from "./json.js";
import { reviewAsMarkdown } from "./markdown/review.js";
import { reviewAsSarif } from "./sarif.js";
import { reviewAsText } from "./text/review.js";
import { createStyle } from "./text/style.js";

export type ReviewFormat = "text" | "json" | "markdown" | "sarif" | "html";

/** Renders a review. HTML shows its `diff`, which a saved one has. The text ends in one newline. */
export function formatReview(
  review: Review & { diff?: string },
  options: {
    format: ReviewFormat;
    /** For text. Off when absent. */
    color?: boolean;
    /** For text: the terminal's columns. 100 when absent. */
    width?: number;
    /** For SARIF: the version of vetdiff. */
    version?: string;
    /** For text and Markdown: list suppressed issues, and shorten no list or patch. */
    verbose?: boolean;
  },
): string {
  switch (options.format) {
    case "text":
      return reviewAsText(review, createStyle(options));
    case "json":
      return formatJson(review);
    case "markdown":
      return reviewAsMarkdown(review, options.verbose ?? false);
    case "sarif":
      return formatJson(reviewAsSarif(review, options.version));
    case "html":
      return reviewAsHtml(review);
    default:
      throw new VetdiffError("INVALID_ARGUMENT", `There is no format called "${options.format}".`, {
        hint: "Choose text, json, markdown, sarif or html.",
      });
  }
}
