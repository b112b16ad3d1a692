import { makeVisible, VetdiffError } from "@vetdiff/core";
import {
  type ForgeKind,
  type PullRequestReview,
  previewPullRequest,
  reviewPullRequest,
} from "@vetdiff/forges";
import { exitCodeOf, type Host, print } from "../host.js";
import { type OutputFlags, printPreview, printReview } from "../print-review.js";
import { showProgress } from "../progress.js";
import { type HowFlags, reviewOptionsOf } from "../review-flags.js";

export interface PullRequestFlags extends HowFlags, OutputFlags {
  /** True when it is given no number, which CI then supplies. */
  pr: string | true;
  repo?: string;
  forge?: ForgeKind;
  forgeUrl?: string;
  incremental: boolean;
  dryRun?: boolean;
  files?: string[];
}

export async function pullRequestCommand(host: Host, flags: PullRequestFlags): Promise<number> {
  const { pr, repo, forge, forgeUrl, incremental, dryRun, files } = flags;
  if (flags.sandboxOnly)
    throw new VetdiffError("INVALID_ARGUMENT", "--sandbox-only cannot go with --pr.", {
      hint: "Drop one of the two.",
    });
  const options = {
    ...reviewOptionsOf(host, flags),
    pr: pr === true ? undefined : pr,
    repo,
    forge,
    forgeUrl,
    incremental,
    dryRun,
    files,
  };
  if (flags.preview) return printPreview(host, await previewPullRequest(options), flags);
  const { onEvent, clear } = showProgress(host);
  const shown: { diff?: string } = {};
  const review = await reviewPullRequest({
    ...options,
    withDiff: flags.format === "html",
    onEvent(event) {
      if (event.type === "diff") shown.diff = event.diff;
      else onEvent?.(event);
    },
  }).finally(clear);
  printReview(host, { ...review, ...shown }, flags);
  if (review.pull_request.posted) print(host.stderr, makeVisible(`Posted to ${review.pull_request.url}`));
  else if (dryRun && flags.format === "text") print(host.stdout, makeVisible(describePosts(review)));
  return exitCodeOf(review);
}

function describePosts({ pull_request: { url, status, summary, comments } }: PullRequestReview): string {
  return [
    `\nNothing was posted. Without --dry-run, ${url} would get:`,
    `── The status vetdiff: ${status.state}, "${status.description}"`,
    `── The summary comment\n\n${summary}`,
    ...comments.map(
      ({ file, line, side, body }) =>
        `── A comment at ${file}:${line}${side === "old" ? " (removed)" : ""}\n\n${body}`,
    ),
  ].join("\n\n");
}
