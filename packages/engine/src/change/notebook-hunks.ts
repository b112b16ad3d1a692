import { type DiffHunk, type FileDiff, numberLines, type Side } from "@vetdiff/core";

/** Cuts a notebook's hunks down to the lines of its cells, which keep their numbers in the file. */
export function cellHunks(file: FileDiff, cells: Record<Side, ReadonlyMap<number, string>>): DiffHunk[] {
  const runs: DiffHunk[] = [];
  for (const hunk of file.hunks) {
    let run: DiffHunk | null = null;
    // How many lines of each side lie above.
    let old = hunk.oldLines ? hunk.oldStart - 1 : hunk.oldStart;
    let current = hunk.newLines ? hunk.newStart - 1 : hunk.newStart;
    for (const line of numberLines(hunk)) {
      const text = line.new === null ? cells.old.get(line.old ?? 0) : cells.new.get(line.new);
      if (text === undefined) run = null;
      else {
        if (!run) {
          run = { oldStart: old, oldLines: 0, newStart: current, newLines: 0, lines: [] };
          runs.push(run);
        }
        run.lines.push({ kind: line.kind, text });
        if (line.old !== null && run.oldLines++ === 0) run.oldStart++;
        if (line.new !== null && run.newLines++ === 0) run.newStart++;
      }
      old = line.old ?? old;
      current = line.new ?? current;
    }
  }
  return runs.filter(({ lines }) => lines.some(({ kind }) => kind !== "context"));
}
