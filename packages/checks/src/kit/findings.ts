import { type CheckFinding, type FileDiff, SEVERITIES } from "@vetdiff/core";
import { groupBy, plural } from "@vetdiff/utils";
import type { Inspection } from "./inspection.js";

export const MAX_FINDINGS = 20;

/** The first findings of each file, the most severe first. The coverage says how many were left out. */
export function capFindings(change: Inspection, findings: CheckFinding[], noun: string): CheckFinding[] {
  // A finding with no severity of its own has the check's, which is its highest.
  const rank = ({ severity }: CheckFinding) => (severity ? SEVERITIES.indexOf(severity) : 0);
  return [...groupBy(findings, ({ file }) => file)].flatMap(([path, found]) => {
    if (found.length <= MAX_FINDINGS) return found;
    const file = [...change.files, ...change.excluded].find((each) => each.path === path);
    if (file) change.limited(file, `${plural(found.length - MAX_FINDINGS, `more ${noun}`)} not listed`);
    return found.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_FINDINGS);
  });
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
