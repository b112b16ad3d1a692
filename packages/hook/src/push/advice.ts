import { basename, dirname } from "node:path";
import type { ErrorInfo } from "@vetdiff/core";
import type { PushResult, UpdateResult } from "./model.js";
import { OVERRIDE_OPTION } from "./override.js";
import { adviseOnIssues, exitCodeOf } from "./run-push.js";

const UNREAD = "Nothing passes unread. Push again, and if this recurs show the error to an administrator.";

/** What a server tells the pusher last. `root` is the repository's folder. */
export function advise(
  results: readonly UpdateResult[],
  { exitCode, root, canOverride }: { exitCode: number; root: string; canOverride: boolean },
): string[] {
  const has = (wanted: UpdateResult["outcome"]) => results.some(({ outcome }) => outcome === wanted);
  if (results.length === 0) return ["No update was given, so nothing was reviewed."];
  if (exitCode === 0 && has("previewed")) return ["This is a preview: nothing was reviewed or refused."];
  if (exitCode === 0) return has("queued") ? ["The push was accepted, and its review goes on."] : [];
  const errors = new Set(results.flatMap(({ outcome, error }) => (outcome === "error" ? [error?.code] : [])));
  const isTooLarge = errors.delete("DIFF_TOO_LARGE");
  // Its own hint says what to do.
  errors.delete("UNKNOWN_REF");
  const folder = basename(root) === ".git" ? `${basename(dirname(root))}/.git` : basename(root);
  return [
    exitCodeOf(results, 0) === 0
      ? "The push was not accepted yet, because its review is still running."
      : "The push was refused.",
    ...adviseOnIssues(
      results,
      (fingerprint) =>
        `If an issue is wrong, an administrator can run: vetdiff -C ${folder} dismiss ${fingerprint} -m "why"`,
    ),
    isTooLarge && "To push a part: git push <remote> <earlier commit>:refs/heads/<branch>",
    errors.size > 0 && UNREAD,
    has("queued") && "Push again in a little while: the same push picks up the result.",
    canOverride && `You may skip the review, which is logged: git push -o ${OVERRIDE_OPTION}="why"`,
  ].filter((line) => typeof line === "string");
}

/** For an error that kept every update from being looked at. */
export function adviseOnError({ hint }: ErrorInfo): string[] {
  return ["The push was refused.", ...(hint.includes(OVERRIDE_OPTION) ? [] : [UNREAD])];
}

/** For a push that would not have got through. */
export function adviseOnReport({ updates, error }: PushResult): string[] {
  const isQueued = exitCodeOf(updates, 0) === 0 && !error;
  const issues = updates.flatMap(({ reviews }) => reviews.flatMap((review) => review.issues));
  const hasSecret = issues.some(({ sources }) => sources.includes("secret"));
  return [
    `This server only reports, so the push was accepted. ${isQueued ? "Its review goes on." : "It would have been refused."}`,
    ...(hasSecret ? ["The secret is now on the server. If it is real, revoke it."] : []),
  ];
}
