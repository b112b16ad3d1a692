import { type LineEdit, type SnapshotStore, splitByteLines, VetdiffError } from "@vetdiff/core";
import { hashOf } from "@vetdiff/utils";
import type { LineSpan } from "../store/state.js";
import type { MarkedHunk } from "./mixed.js";
import type { Choice } from "./select.js";
import type { View } from "./view.js";

/** Cuts the chosen hunks at the ends of a range of lines on disk, and chooses the pieces inside it. */
export async function cutToLines(
  store: SnapshotStore,
  view: View,
  choices: readonly Choice[],
  { from, to }: { from: number; to: number },
): Promise<{ view: View; choices: Choice[] }> {
  const whole = choices[0]?.file;
  if (!Number.isInteger(from) || !Number.isInteger(to) || from < 1 || to < from)
    throw invalid(`${from} to ${to} is not a range of lines.`);
  if (!whole || choices.some(({ file, byId }) => file !== whole || !byId))
    throw invalid("A range of lines goes with hunk ids of one file.");

  const range: LineSpan = [from - 1, to];
  const hasLineHunks = choices.some(({ hunk }) => typeof hunk.part !== "string");
  const old = hasLineHunks && whole.old ? splitByteLines(await store.readBlob(whole.old.blob)) : [];
  const endedLines = old.at(-1)?.at(-1) === 10 ? old.length : Math.max(0, old.length - 1);
  const pieces = new Map(choices.map(({ hunk }) => [hunk, cut(hunk, range, endedLines)]));
  const file = { ...whole, hunks: whole.hunks.flatMap((hunk) => pieces.get(hunk) ?? [hunk]) };
  const inside = [...pieces.values()]
    .flat()
    .filter(({ part }) => typeof part === "string" || (part.newFrom >= range[0] && part.newTo <= range[1]));
  if (inside.length === 0) throw invalid(`None of these hunks is in lines ${from} to ${to} of ${file.path}.`);
  return {
    view: { ...view, files: view.files.map((other) => (other === whole ? file : other)) },
    choices: inside.map((hunk) => ({ file, hunk, byId: true })),
  };
}

/** Pairs old and new lines by position. A final old line with no LF goes to the last piece, so that no line follows it. */
function cut(hunk: MarkedHunk, range: LineSpan, endedLines: number): MarkedHunk[] {
  const { part } = hunk;
  if (typeof part === "string") return [hunk];
  const cuts = range.filter((line) => line > part.newFrom && line < part.newTo);
  if (cuts.length === 0) return [hunk];
  const paired = (line: number) =>
    part.oldFrom +
    Math.max(0, Math.min(line - part.newFrom, Math.min(part.oldTo, endedLines) - part.oldFrom));
  return [part.newFrom, ...cuts].map((newFrom, at) => {
    const end = cuts[at];
    const piece: LineEdit = {
      oldFrom: paired(newFrom),
      oldTo: end === undefined ? part.oldTo : paired(end),
      newFrom,
      newTo: end ?? part.newTo,
    };
    return { id: hashOf(hunk.id, piece).slice(0, hunk.id.length), part: piece, mixed: hunk.mixed };
  });
}

function invalid(message: string): VetdiffError {
  return new VetdiffError("INVALID_ARGUMENT", message, {
    hint: "Lines count from 1, in the file on disk. `vetdiff changes` gives each hunk's id and lines.",
  });
}
