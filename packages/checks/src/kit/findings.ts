import { type CheckFinding, type FileDiff, plural } from "@vetdiff/core";
import type { Inspection } from "./inspection.js";

export const MAX_FINDINGS = 20;

/** The first findings of a file, the weightier ones before the `low`. The coverage counts the rest. */
export function bounded(change: Inspection, file: FileDiff, found: CheckFinding[], noun: string) {
  if (found.length <= MAX_FINDINGS) return found;
  change.limited(file, `${plural(found.length - MAX_FINDINGS, `more ${noun}`)} not listed`);
  const isLow = (finding: CheckFinding) => Number(finding.severity === "low");
  return found.toSorted((a, b) => isLow(a) - isLow(b)).slice(0, MAX_FINDINGS);
}

/** `a, b, c and 4 more`. */
export function listed(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, 3).map((name) => name.slice(0, 60));
  return shown.join(", ") + (distinct.length > 3 ? ` and ${distinct.length - 3} more` : "");
}
