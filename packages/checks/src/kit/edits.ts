import { type DiffHunk, type FileDiff, numberLines, type Side } from "@vetdiff/core";
import type { Inspection } from "./inspection.js";

/** Removed lines and those added in their place, by their numbers on each side. */
export interface Edit extends Record<Side, Map<number, string>> {
  hunk: DiffHunk;
  /** The number, on the new side, of the line that follows the edit. */
  next: number;
}

const MAX_COLUMNS = 1000;

export function editsOf(file: FileDiff): Edit[] {
  const edits = new Set<Edit>();
  for (const hunk of file.hunks) {
    let edit: Edit | undefined;
    let next = hunk.newStart + (hunk.newLines === 0 ? 1 : 0);
    for (const line of numberLines(hunk)) {
      if (line.new !== null) next = line.new + 1;
      if (line.kind === "context") edit = undefined;
      else {
        const side = line.kind === "added" ? "new" : "old";
        edit ??= { hunk, old: new Map(), new: new Map(), next };
        edit[side].set(line[side] ?? 0, line.text);
        edit.next = next;
        edits.add(edit);
      }
    }
  }
  return [...edits];
}

export function editAt(edits: readonly Edit[], side: Side, line: number): Edit | undefined {
  return edits.find((edit) => edit[side].has(line));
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
