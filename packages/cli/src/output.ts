import type { Preview, Review } from "@vetdiff/core";
import { formatJson, formatPreview, formatReview, type ReviewFormat } from "@vetdiff/reporters";
import type { ReviewOptions } from "@vetdiff/sdk";
import manifest from "../package.json" with { type: "json" };
import { EXIT, type Host, print, type Style, styleOf } from "./host.js";
import { showProgress } from "./progress.js";

export interface OutputFlags {
  format: ReviewFormat;
  verbose?: boolean;
}

/** Prints a command's result as JSON or as text, and returns the exit code of a success. */
export function printResult(
  { stdout, env }: Host,
  { format }: OutputFlags,
  result: unknown,
  asText: (style: Style) => string,
): number {
  print(stdout, format === "json" ? formatJson(result) : asText(styleOf(stdout, env)));
  return EXIT.ok;
}

export function printPreview(host: Host, preview: Preview, flags: OutputFlags): number {
  return printResult(host, flags, preview, (style) => formatPreview(preview, style));
}

export function printReview({ stdout, env }: Host, review: Review, { format, verbose }: OutputFlags): void {
  print(
    stdout,
    formatReview(review, { ...styleOf(stdout, env), format, verbose, version: manifest.version }),
  );
}

/** Shows a review's progress while it runs, and then prints it. */
export async function showReview<R extends Review>(
  host: Host,
  flags: OutputFlags,
  run: (options: Pick<ReviewOptions, "withDiff" | "onEvent">) => Promise<R>,
): Promise<R> {
  const { onEvent, clear } = showProgress(host);
  const shown: { diff?: string } = {};
  const review = await run({
    withDiff: flags.format === "html",
    onEvent(event) {
      if (event.type === "diff") shown.diff = event.diff;
      else onEvent(event);
    },
  }).finally(clear);
  printReview(host, { ...review, ...shown }, flags);
  return review;
}
