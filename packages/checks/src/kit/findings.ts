import { type CheckFinding, type FileDiff, SEVERITIES } from "@vetdiff/core";
import { plural } from "@vetdiff/utils";
import type { Inspection } from "./inspection.js";

export const MAX_FINDINGS = 20;

/** The first findings of a file, the most severe first. The coverage says how many were left out. */
export function capFindings(change: Inspection, file: FileDiff, found: CheckFinding[], noun: string) {
  if (found.length <= MAX_FINDINGS) return found;
  change.limited(file, `${plural(found.length - MAX_FINDINGS, `more ${noun}`)} not listed`);
  // A finding with no severity of its own has the check's, which is its highest.
  const rank = ({ severity }: CheckFinding) => (severity ? SEVERITIES.indexOf(severity) : 0);
  return found.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_FINDINGS);
}

/** For a search that is costly: whether it has found enough and must stop, which the coverage then says. */
export function reachedLimit(change: Inspection, file: FileDiff, count: number, nouns: string): boolean {
  if (count >= MAX_FINDINGS) change.limited(file, `more ${nouns} may not be listed`);
  return count >= MAX_FINDINGS;
}

/** `a, b, c and 4 more`. */
export function shortList(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, 3).map((name) => name.slice(0, 60));
  return shown.join(", ") + (distinct.length > 3 ? ` and ${distinct.length - 3} more` : "");
}
