import type { DiffHunk, DiffLine } from "./model.js";
import type { PatchReader } from "./patch-reader.js";

const HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
// The empty string is a blank context line whose space an editor or a mailer trimmed.
const KINDS: Record<string, DiffLine["kind"]> = {
  " ": "context",
  "": "context",
  "+": "added",
  "-": "removed",
};

/** Reads the hunks that follow a `+++` line. There must be at least one. */
export function parseHunks(reader: PatchReader): DiffHunk[] {
  const hunks: DiffHunk[] = [];
  const ended = { old: false, new: false };
  let nextOld = 0;
  do {
    const at = reader.at;
    const header = reader.take(HEADER);
    if (!header) throw reader.invalid("expected a hunk header such as @@ -1,3 +1,4 @@");
    const [oldStart = 0, oldLines = 0, newStart = 0, newLines = 0] = header
      .slice(1)
      .map((n) => Number(n ?? 1));
    const hunk: DiffHunk = { oldStart, oldLines, newStart, newLines, lines: [] };
    const isHuge = !Number.isSafeInteger(oldStart + oldLines + newStart + newLines);
    if (isHuge || (oldLines && !oldStart) || (newLines && !newStart) || oldLines + newLines === 0) {
      throw reader.invalid("the hunk's line numbers are impossible", { at });
    }
    const first = oldLines ? oldStart - 1 : oldStart;
    if (first < nextOld) throw reader.invalid("the hunk overlaps the one before it", { at });
    nextOld = first + oldLines;
    readLines(reader, hunk, ended);
    hunks.push(hunk);
  } while (reader.peek()?.startsWith("@@"));
  return hunks;
}

function readLines(reader: PatchReader, hunk: DiffHunk, ended: { old: boolean; new: boolean }): void {
  const name = `the hunk from line ${reader.at}`;
  let { oldLines, newLines } = hunk;
  while (oldLines > 0 || newLines > 0) {
    const content = reader.content();
    if (content === undefined) throw reader.invalid(`${name} is cut short`);
    const raw = content === "\r" ? " \r" : content;
    const kind = KINDS[raw.charAt(0)];
    if (!kind) throw reader.invalid(`${name} has fewer lines than its header says`);
    const inOld = kind !== "added";
    const inNew = kind !== "removed";
    if ((inOld && oldLines-- === 0) || (inNew && newLines-- === 0)) {
      throw reader.invalid(`${name} does not have the lines that its header says`);
    }
    if ((inOld && ended.old) || (inNew && ended.new))
      throw reader.invalid("a line follows the end of the file");
    const line: DiffLine = { kind, text: raw.slice(1) };
    hunk.lines.push(line);
    reader.at++;
    // The words after the backslash are translated.
    if (!reader.take(/^\\ /)) continue;
    line.noNewline = true;
    ended.old ||= inOld;
    ended.new ||= inNew;
  }
}
