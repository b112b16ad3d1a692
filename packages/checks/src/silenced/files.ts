import type { FileDiff, Side } from "@vetdiff/core";
import { withoutBom } from "@vetdiff/utils";
import { runsOf } from "../kit/edits.js";
import type { Inspection } from "../kit/inspection.js";

/** No setting or directive is longer, and clipping keeps every pattern's time bounded. */
export const MAX_LINE = 1000;

/** The lines of one side, clipped. Without the whole file, those of the hunks among blank ones. */
export async function linesOf(change: Inspection, file: FileDiff, side: Side): Promise<string[]> {
  // Settings are read by line, so the grammar that `source` would load is not needed.
  const lines = (await change.text(file, side))?.split("\n") ?? (await change.source(file, side)).lines;
  return lines.map((line) => withoutBom(line.slice(0, MAX_LINE)).trimEnd());
}

/** Lines that were removed and added in one place, by their numbers. */
export type Edit = Record<Side, Map<number, string>>;

/** Gives the edit that a changed line belongs to. */
export function editsOf(file: FileDiff): Record<Side, Map<number, Edit>> {
  const edits = { old: new Map<number, Edit>(), new: new Map<number, Edit>() };
  for (const { removed, added } of runsOf(file)) {
    const edit: Edit = { old: new Map(), new: new Map() };
    for (const line of [...removed, ...added]) {
      const side = line.kind === "added" ? "new" : "old";
      edit[side].set(line[side] ?? 0, line.text.slice(0, MAX_LINE));
      edits[side].set(line[side] ?? 0, edit);
    }
  }
  return edits;
}
