import type { Preview, Review } from "@vetdiff/core";
import { formatJson, formatPreview, formatReview, type ReviewFormat } from "@vetdiff/reporters";
import manifest from "../package.json" with { type: "json" };
import { EXIT, type Host, print, styleOf } from "./host.js";

export interface OutputFlags {
  format: ReviewFormat;
  verbose?: boolean;
}

export function printPreview(host: Host, preview: Preview, { format }: OutputFlags): number {
  print(
    host.stdout,
    format === "json" ? formatJson(preview) : formatPreview(preview, styleOf(host.stdout, host.env)),
  );
  return EXIT.ok;
}

export function printReview(host: Host, review: Review, { format, verbose }: OutputFlags): void {
  print(
    host.stdout,
    formatReview(review, { ...styleOf(host.stdout, host.env), format, verbose, version: manifest.version }),
  );
}
