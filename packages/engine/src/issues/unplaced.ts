import { findDismissal, isAtLeast, VetdiffError } from "@vetdiff/core";
import type { Batch } from "../model/pack.js";
import type { Session } from "../session.js";
import type { Draft } from "./build.js";
import type { SuppressedDraft } from "./place-findings.js";

/** Whether it would fail the review if its code could be found. Such an issue must not end in a pass. */
export function isUnplacedBlocker(
  { job }: Session,
  draft: Draft | SuppressedDraft,
): draft is SuppressedDraft {
  return (
    "reason" in draft &&
    draft.reason === "unanchored" &&
    isAtLeast(draft.severity, job.limits.failOn) &&
    !findDismissal(draft, job.rules.dismissals ?? [])
  );
}

/** Each such issue leaves its file unfinished, or all the request's files if it names none of them. */
export function failuresOfUnplaced(
  session: Session,
  batch: Batch,
  drafts: readonly Draft[],
): { batch: Batch; error: VetdiffError }[] {
  return drafts
    .filter((draft) => isUnplacedBlocker(session, draft))
    .map((draft) => {
      const named = batch.filter(({ file }) => file.path === draft.file);
      const hint = `Run the review again. If the issue is wrong: vetdiff dismiss ${draft.fingerprint.slice(0, 8)} -m "why"`;
      const error = new VetdiffError("MODEL_ERROR", describeUnplaced(draft), { hint });
      return { batch: named.length > 0 ? named : batch, error };
    });
}

export function describeUnplaced({ title, severity, detail }: SuppressedDraft): string {
  return `The model reported "${title}" (${severity}), and could not say where. ${detail}`;
}
