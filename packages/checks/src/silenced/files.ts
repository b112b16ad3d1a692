import type { FileDiff, Side } from "@vetdiff/core";
import { withoutBom } from "@vetdiff/utils";
import type { Inspection } from "../kit/inspection.js";

/** No setting or directive is longer, and clipping keeps every pattern's time bounded. */
export const MAX_LINE = 1000;

/** The lines of one side, clipped. Without the whole file, those of the hunks among blank ones. */
export async function readLines(change: Inspection, file: FileDiff, side: Side): Promise<string[]> {
  // Settings are read by line, so the grammar that `source` would load is not needed.
  const lines = (await change.text(file, side))?.split("\n") ?? (await change.source(file, side)).lines;
  return lines.map((line) => withoutBom(line.slice(0, MAX_LINE)).trimEnd());
}
