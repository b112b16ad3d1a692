import { formatReview, type Review, type ReviewFormat } from "@vetdiff/sdk";
import manifest from "../package.json" with { type: "json" };
import { type Host, print, styleOf } from "./host.js";

export interface OutputFlags {
  format: ReviewFormat;
  verbose?: boolean;
}

export function printReview(host: Host, review: Review, { format, verbose }: OutputFlags): void {
  print(
    host.stdout,
    formatReview(review, { ...styleOf(host.stdout, host.env), format, verbose, version: manifest.version }),
  );
}
