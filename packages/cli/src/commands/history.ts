import { makeVisible } from "@vetdiff/core";
import { formatHistory, formatJson } from "@vetdiff/reporters";
import { dismiss, getReview, listReviews } from "@vetdiff/sdk";
import { EXIT, type Host, print, styleOf } from "../host.js";
import type { FormatFlag } from "../options.js";
import { type OutputFlags, printReview } from "../print-review.js";

export async function showReviewCommand(
  host: Host,
  id: string | undefined,
  flags: OutputFlags,
): Promise<number> {
  printReview(host, await getReview({ ...host, id }), flags);
  return EXIT.ok;
}

export async function dismissCommand(
  host: Host,
  issue: string,
  flags: FormatFlag & { reason?: string; remove?: boolean },
): Promise<number> {
  const result = await dismiss({ ...host, issue, reason: flags.reason, remove: flags.remove });
  const done = `${result.dismissed ? "Dismissed" : "No longer dismissed"}: ${result.issue.title}`;
  print(
    host.stdout,
    flags.format === "json"
      ? formatJson(result)
      : makeVisible(`${done}\nCommit ${result.file} to share that.`),
  );
  return EXIT.ok;
}

export async function historyCommand(host: Host, flags: FormatFlag & { limit: number }): Promise<number> {
  const reviews = (await listReviews({ ...host, limit: flags.limit })).map(
    ({ diff: _, ...review }) => review,
  );
  print(
    host.stdout,
    flags.format === "json"
      ? formatJson({ reviews })
      : formatHistory(reviews, styleOf(host.stdout, host.env)),
  );
  return EXIT.ok;
}
