import { laterFingerprint } from "./fingerprint.js";
import { isAtLeast, type Report } from "./model.js";
import { similarity, stemsOf } from "./wording.js";

/** A person's word that an issue is not to be raised again. */
export interface Dismissal extends Partial<Pick<Report, "file" | "severity" | "title" | "rationale">> {
  fingerprint: string;
  reason: string;
  created_at?: string;
}

// Lower than for merging, since the code and the category are already known to be the same.
const SAME_MEANING = 0.25;
const MAX_ON_ONE_QUOTE = 8;

/**
 * A check's issue is dismissed by its fingerprint alone. A model's fingerprint says only which code and
 * category it is about, so it must also mean the same, and be no graver than what was dismissed.
 */
export function findDismissal(issue: Report, dismissals: readonly Dismissal[]): Dismissal | undefined {
  if (issue.origin === "check")
    return dismissals.find(({ fingerprint }) => fingerprint === issue.fingerprint);
  if (dismissals.length === 0) return undefined;
  const onThisCode = new Set(
    Array.from({ length: MAX_ON_ONE_QUOTE }, (_, earlier) => laterFingerprint(issue.fingerprint, earlier)),
  );
  return dismissals.find((dismissal) => {
    if (!onThisCode.has(dismissal.fingerprint)) return false;
    if (dismissal.severity && !isAtLeast(dismissal.severity, issue.severity)) return false;
    if (dismissal.title === undefined) return dismissal.fingerprint === issue.fingerprint;
    const stems = ({ title = "", rationale = "" }: Partial<Report>) => stemsOf(`${title} ${rationale}`);
    return dismissal.title === issue.title || similarity(stems(dismissal), stems(issue)) >= SAME_MEANING;
  });
}
