import { type CheckFinding, type FileDiff, numberLines } from "@vetdiff/core";
import { isRegular } from "../../kit/files.js";
import type { Inspection } from "../../kit/inspection.js";
import { isMeantToRun } from "../meant-to-run.js";

/** The finding of `inspect` for each of the files that has new content and is meant to run. */
export async function inspectEdited(
  change: Inspection,
  files: readonly FileDiff[],
  inspect: (change: Inspection, file: FileDiff, text: string) => Promise<CheckFinding | null>,
): Promise<CheckFinding[]> {
  const findings: CheckFinding[] = [];
  for (const file of files) {
    change.signal.throwIfAborted();
    if (file.status === "deleted" || file.hunks.length === 0 || !isRegular(file)) continue;
    const text = await change.text(file, "new");
    if (text === null && !change.trees)
      change.limited(file, "a patch lacks the whole file, so its syntax was not checked");
    const finding = text !== null && (await inspect(change, file, text));
    if (finding && (await isMeantToRun(change, file))) findings.push(finding);
  }
  return findings;
}

/** Another check reports these, and they explain any failure to parse. */
export function hasConflict(text: string): boolean {
  return /^(?:<{7}|>{7})(?: |\r?$)/m.test(text);
}

/** The text to compare with. Null for a new file, and for a conflicted one: each side of its merge parsed. */
export async function earlierText(change: Inspection, file: FileDiff): Promise<string | null> {
  const text = await change.text(file, "old");
  return text === null || hasConflict(text) ? null : text;
}

/** The added or removed line nearest to a fault. Of two as near, an added one. */
export function nearestChange(
  file: FileDiff,
  line: number,
  endLine = line,
): Pick<CheckFinding, "side" | "line"> {
  if (file.status === "added") return { line: Math.min(line, file.hunks.at(-1)?.newLines ?? line) };
  let best = { distance: Infinity, place: {} };
  for (const hunk of file.hunks) {
    const lines = numberLines(hunk);
    let position = hunk.newLines === 0 ? hunk.newStart : hunk.newStart - 1;
    for (const { kind, old, new: number, text } of lines) {
      position = number ?? position;
      if (kind === "context") continue;
      // A removed line lay between two lines of the new side.
      const at = number ?? position + 0.5;
      const distance = Math.max(line - at, at - endLine, 0) + (number ? 0 : 0.75) + (text.trim() ? 0 : 1);
      if (distance >= best.distance) continue;
      best = { distance, place: number ? { line: number } : { side: "old", line: old ?? 1 } };
    }
  }
  return best.place;
}
