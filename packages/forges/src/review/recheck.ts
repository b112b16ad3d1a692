import { type Change, isAtLeast, numberLines, type Review } from "@vetdiff/core";
import type { Tracked } from "../comments/markers.js";
import type { CodeFinder } from "./code.js";
import type { Reading } from "./read-pull.js";
import type { Entry } from "./reconcile.js";

const NEAR = 15;
const MAX_CLAIMS = 20;

/**
 * A fault is often fixed by new lines beside it, such as a guard above. Marks the blocking issues as fixed for
 * which the model can quote such a line, and returns the lenses' review with what the question cost.
 */
export async function recheck(
  entries: readonly Entry[],
  { reading, lenses, finder, head }: { reading: Reading; lenses: Review; finder: CodeFinder; head: string },
): Promise<Review> {
  const wasRead = (path: string) =>
    lenses.coverage.some(({ file, status }) => file === path && status === "reviewed");
  const doubtful = entries
    .filter(({ state, issue, tracked }) => state === "open" && !issue && tracked.origin === "lens")
    .filter(({ tracked }) => isAtLeast(tracked.severity, lenses.fail_on) && wasRead(tracked.file))
    .filter(({ tracked }) => addsNear(reading.change, tracked))
    .slice(0, MAX_CLAIMS);
  // With no earlier head to start from, the new lines cannot be told from those that were already there.
  if (!reading.scope.since || doubtful.length === 0) return lenses;

  const claims = doubtful.map(({ tracked }) => ({ ...tracked, line_start: tracked.line }));
  const { proofs, usage, notice } = await reading.recheck({ claims, spent: lenses.usage });
  for (const [index, entry] of doubtful.entries()) {
    const line = proofs[index];
    if (!line) continue;
    entry.tracked = { ...entry.tracked, fixed: head, guard: await finder.guardAt(entry.tracked.file, line) };
    entry.state = "fixed";
    entry.revised = true;
  }
  return { ...lenses, usage, notices: [...lenses.notices, ...(notice ? [notice] : [])] };
}

/** Removed lines and whole files have no place in today's file, so any new line in it may be their fix. */
function addsNear({ files }: Change, { file, side, line, code }: Tracked): boolean {
  const isNear = (at: number) =>
    side === "old" || line === null || (at >= line - NEAR && at < line + (code?.lines ?? 1) + NEAR);
  const hunks = files.find(({ path }) => path === file)?.hunks ?? [];
  return hunks.flatMap(numberLines).some((each) => each.kind === "added" && isNear(each.new ?? 0));
}
