import type { DiffHunk } from "./model.js";

/** Applies hunks exactly where they say, with no fuzz. Returns null when they do not fit the text. */
export function applyHunks(oldText: string, hunks: readonly DiffHunk[]): string | null {
  const old = oldText.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const result: string[] = [];
  let at = 0;
  for (const hunk of hunks) {
    const start = hunk.oldLines ? hunk.oldStart - 1 : hunk.oldStart;
    if (start < at || start > old.length) return null;
    if (start > at) result.push(old.slice(at, start).join(""));
    at = start;
    for (const { kind, text, noNewline } of hunk.lines) {
      const line = noNewline ? text : `${text}\n`;
      if (kind !== "added" && old[at++] !== line) return null;
      if (kind !== "removed") result.push(line);
    }
  }
  if (at < old.length) result.push(old.slice(at).join(""));
  // Only the last line may lack its LF, or two lines would be joined.
  return result.slice(0, -1).every((piece) => piece.endsWith("\n")) ? result.join("") : null;
}
