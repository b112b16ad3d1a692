import type { DiffHunk, DiffLine, Side } from "@vetdiff/core";

/** Consecutive lines of one side of a file. */
export interface Excerpt {
  /** The number of the first line. */
  start: number;
  lines: DiffLine[];
  /** The lines joined by LF. */
  text: string;
}

/** What a hunk shows of one side, which is all there is to read when the change has no trees. */
export function excerptOf(hunk: DiffHunk, side: Side): Excerpt {
  const absent = side === "new" ? "removed" : "added";
  const lines = hunk.lines.filter((line) => line.kind !== absent);
  const start = side === "new" ? hunk.newStart : hunk.oldStart;
  return { start, lines, text: lines.map((line) => line.text).join("\n") };
}
