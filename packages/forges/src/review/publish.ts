import { isVetdiffError, throwIfAborted, toVetdiffError } from "@vetdiff/core";
import { revisedBody } from "../comments/inline.js";
import type { Forge, PullRequest } from "../forge.js";
import { statusOf, summaryOf } from "./conclude.js";
import type { Memory } from "./memory.js";
import type { PullOutcome } from "./outcome.js";

/**
 * Posts an outcome, and returns its summary. Each step can be repeated after a crash without posting duplicates,
 * and the checkpoint is saved only after the comments are posted.
 */
export async function publish(
  forge: Forge,
  pull: PullRequest,
  outcome: PullOutcome,
  memory: Memory,
  signal?: AbortSignal,
): Promise<string> {
  const { entries, review } = outcome;
  /** Turns a failure into a notice, for steps that the verdict does not depend on. */
  const attempt = (what: string, work: Promise<void>) =>
    work.catch((cause: unknown) => {
      throwIfAborted(signal);
      if (isVetdiffError(cause, "RATE_LIMITED")) throw cause;
      const notice = `${what}: ${toVetdiffError(cause).message}`;
      if (!review.notices.some((other) => other.startsWith(what))) review.notices.push(notice);
    });

  const comments = entries.flatMap(({ comment }) => comment ?? []);
  const unplaced = comments.length > 0 ? await forge.postInline(pull, comments) : [];
  for (const entry of entries) {
    const { thread, tracked, comment, revised } = entry;
    if (comment && unplaced.includes(comment)) entry.comment = undefined;
    if (!thread || !revised) continue;
    const update = { body: revisedBody(thread.body, tracked, pull.head), resolved: entry.state === "fixed" };
    entry.isThreadStale = true;
    const updated = forge.updateThread(pull, thread, update).then(() => {
      entry.isThreadStale = false;
    });
    await attempt("A thread could not be updated", updated);
  }
  const withdrawal = "A comment that was posted twice could not be withdrawn";
  for (const thread of memory.duplicates.threads) {
    const update = { body: "vetdiff: another thread has this issue.", resolved: true };
    await attempt(withdrawal, forge.updateThread(pull, thread, update));
  }
  for (const id of memory.duplicates.summaries)
    await attempt(withdrawal, forge.saveComment(pull, "vetdiff: a later comment has the summary.", id));
  const { state, description } = statusOf(review);
  // An incomplete review says nothing about an earlier request.
  if (state !== "error") {
    const message =
      state === "failure"
        ? "vetdiff found something that blocks the merge. Its summary comment lists what is open."
        : "vetdiff: no blocking issue is left.";
    await attempt(
      "The request for changes could not be set",
      forge.setRequest(pull, state === "failure", message),
    );
  }
  const summary = summaryOf(outcome, forge.maxBody);
  await forge.saveComment(pull, summary, memory.summary?.id);
  await forge.setStatus(pull, state, description);
  return summary;
}
