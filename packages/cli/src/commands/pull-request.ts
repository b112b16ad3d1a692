import { makeVisible, VetdiffError } from "@vetdiff/core";
import {
  type ForgeKind,
  type PullRequestReview,
  previewPullRequest,
  reviewPullRequest,
} from "@vetdiff/forges";
import { exitCodeOf, type Host, print } from "../host.js";
import { type OutputFlags, printPreview } from "../print-review.js";
import { type HowFlags, reviewOptionsOf } from "../review-flags.js";
import { showReview } from "../show-review.js";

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
  const review = await showReview(host, flags, (shown) => reviewPullRequest({ ...options, ...shown }));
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
