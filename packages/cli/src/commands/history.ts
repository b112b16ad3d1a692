import { makeVisible } from "@vetdiff/core";
import { formatHistory, formatIssue, formatJson } from "@vetdiff/reporters";
import { dismiss, drilldown, getReview, listReviews } from "@vetdiff/sdk";
import { EXIT, type Host, print, styleOf } from "../host.js";
import type { FormatFlag } from "../options.js";
import { type OutputFlags, printReview } from "../print-review.js";
import { showProgress } from "../progress.js";

export async function showReviewCommand(
  host: Host,
  id: string | undefined,
  flags: OutputFlags,
): Promise<number> {
  printReview(host, await getReview({ ...host, id }), flags);
  return EXIT.ok;
}

export async function drilldownCommand(
  host: Host,
  issue: string,
  flags: FormatFlag & { cache: boolean },
): Promise<number> {
  const progress = showProgress(host);
  const settings = { cache: flags.cache ? undefined : false };
  const result = await drilldown({ ...host, issue, settings, onEvent: progress.onEvent }).finally(
    progress.clear,
  );
  print(
    host.stdout,
    flags.format === "json" ? formatJson(result) : formatIssue(result.issue, styleOf(host.stdout, host.env)),
  );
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
      : makeVisible(`${done}\nThat is in ${result.file}. In a working tree, commit it to share it.`),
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
