import { type DiffHunk, type FileDiff, type NumberedLine, numberLines, type Side } from "@vetdiff/core";
import type { Inspection } from "./inspection.js";

/** Removed lines and those added in their place. */
export interface Run {
  hunk: DiffHunk;
  removed: NumberedLine[];
  added: NumberedLine[];
  /** The number, on the new side, of the line that follows the run. */
  next: number;
}

const MAX_COLUMNS = 1000;

export function runsOf(file: FileDiff): Run[] {
  const runs: Run[] = [];
  for (const hunk of file.hunks) {
    let run: Run | undefined;
    let next = hunk.newStart + (hunk.newLines === 0 ? 1 : 0);
    for (const line of numberLines(hunk)) {
      if (line.new !== null) next = line.new + 1;
      if (line.kind === "context") {
        run = undefined;
        continue;
      }
      if (!run) {
        run = { hunk, removed: [], added: [], next };
        runs.push(run);
      }
      run[line.kind].push(line);
      run.next = next;
    }
  }
  return runs;
}

/** A longer line is generated, and could make a pattern slow. */
export function isShort(line: string): boolean {
  return line.length <= MAX_COLUMNS;
}

/** A quick look that spares most files the parser. */
export function touches(change: Inspection, file: FileDiff, side: Side, pattern: RegExp): boolean {
  for (const text of change.changed(file, side).values())
    if (isShort(text) && pattern.test(text)) return true;
  return false;
}
