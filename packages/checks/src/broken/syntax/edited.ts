import { type CheckFinding, type FileDiff, numberLines } from "@vetdiff/core";
import { isRegular } from "../../kit/files.js";
import { baseOf, isSample, isTestFile } from "../../kit/paths.js";

const BROKEN_ON_PURPOSE = /invalid|broken|malformed|corrupt|(?<![a-z])bad|error|fail/i;

/** Whether the change gave this file new content that is meant to parse. */
export function isEdited(file: FileDiff): boolean {
  const { path, status, hunks } = file;
  if (status === "deleted" || hunks.length === 0 || !isRegular(file)) return false;
  return !isSample(path) && !(status === "added" && isTestFile(path) && isNamedBroken(path));
}

/** Another check reports these, and they explain any failure to parse. */
export function hasConflict(text: string): boolean {
  return /^(?:<{7}|>{7})(?: |\r?$)/m.test(text);
}

/** The added or removed line nearest to a fault. Of two as near, an added one. */
export function nearestChange(
  file: FileDiff,
  line: number,
  endLine = line,
): Pick<CheckFinding, "side" | "line"> {
  if (file.status === "added") return { line: Math.min(line, file.hunks.at(-1)?.newLines ?? line) };
  let best: { distance: number; place: Pick<CheckFinding, "side" | "line"> } = {
    distance: Infinity,
    place: {},
  };
  for (const hunk of file.hunks) {
    const lines = numberLines(hunk);
    let position = hunk.newLines === 0 ? hunk.newStart : hunk.newStart - 1;
    for (const { kind, old, new: number, text } of lines) {
      position = number ?? position;
      if (kind === "context") continue;
      // A removed line lay between two lines of the new side.
      const at = number ?? position + 0.5;
      const distance = Math.max(line - at, at - endLine, 0) + (number ? 0 : 0.75) + (text.trim() ? 0 : 1);
      if (distance > best.distance || distance === best.distance) continue;
      best = { distance, place: number ? { line: number } : { side: "old", line: old ?? 1 } };
    }
  }
  return best.place;
}

// A test of errors is named for them too, but is named as a test.
function isNamedBroken(path: string): boolean {
  return BROKEN_ON_PURPOSE.test(path) && !/test|spec/i.test(baseOf(path));
}
