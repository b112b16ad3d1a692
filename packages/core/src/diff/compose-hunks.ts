import { type DiffHunk, type DiffLine, hunkAfter } from "./model.js";

/** One line of the version between two patches, and what each of them does just above it. */
interface Slot {
  above: DiffLine[];
  line?: DiffLine;
  addedByFirst?: boolean;
  removedBySecond?: boolean;
}

/**
 * The hunks that do what `first` and then `second` do, or null when they disagree about a line.
 * With `cancel`, lines that are removed and put back become context.
 */
export function composeHunks(
  first: readonly DiffHunk[],
  second: readonly DiffHunk[],
  cancel: boolean,
): DiffHunk[] | null {
  const slots = new Map<number, Slot>();
  const slotAt = (index: number): Slot => {
    const slot = slots.get(index) ?? { above: [] };
    slots.set(index, slot);
    return slot;
  };
  for (const hunk of first) {
    let index = hunk.newStart - (hunk.newLines ? 1 : 0);
    for (const line of hunk.lines) {
      if (line.kind === "removed") slotAt(index).above.push(line);
      else Object.assign(slotAt(index++), { line, addedByFirst: line.kind === "added" });
    }
  }
  for (const hunk of second) {
    let index = hunk.oldStart - (hunk.oldLines ? 1 : 0);
    for (const line of hunk.lines) {
      const slot = slotAt(line.kind === "added" ? index : index++);
      if (line.kind === "added") slot.above.push(line);
      else if (slot.line && !isSame(slot.line, line)) return null;
      else Object.assign(slot, { line, removedBySecond: line.kind === "removed" });
    }
  }
  return toHunks(slots, cancel);
}

function toHunks(slots: Map<number, Slot>, cancel: boolean): DiffHunk[] {
  const runs: { oldAt: number; newAt: number; lines: DiffLine[] }[] = [];
  let [next, oldShift, newShift] = [-1, 0, 0];
  for (const [index, slot] of [...slots].sort(([a], [b]) => a - b)) {
    if (index !== next) runs.push({ oldAt: index + oldShift, newAt: index + newShift, lines: [] });
    const lines = runs.at(-1)?.lines ?? [];
    for (const line of slot.above) {
      lines.push(line);
      if (line.kind === "removed") oldShift++;
      else newShift++;
    }
    next = slot.line ? index + 1 : -1;
    if (slot.addedByFirst) oldShift--;
    if (slot.removedBySecond) newShift--;
    if (!slot.line || (slot.addedByFirst && slot.removedBySecond)) continue;
    lines.push({
      ...slot.line,
      kind: slot.addedByFirst ? "added" : slot.removedBySecond ? "removed" : "context",
    });
  }
  return runs.flatMap(({ oldAt, newAt, lines: mixed }) => {
    const lines = regroup(mixed, cancel);
    return lines.every((line) => line.kind === "context") ? [] : hunkAfter(oldAt, newAt, lines);
  });
}

/** Puts the removed lines of each run of changes before the added ones. */
function regroup(lines: readonly DiffLine[], cancel: boolean): DiffLine[] {
  const groups: DiffLine[][] = [];
  let removed: DiffLine[] = [];
  let added: DiffLine[] = [];
  const flush = () => {
    let same = 0;
    while (cancel && isSame(removed[same], added[same])) same++;
    const context = removed.slice(0, same).map((line): DiffLine => ({ ...line, kind: "context" }));
    groups.push(context, removed.slice(same), added.slice(same));
    [removed, added] = [[], []];
  };
  for (const line of lines) {
    if (line.kind === "removed") removed.push(line);
    else if (line.kind === "added") added.push(line);
    else {
      flush();
      groups.push([line]);
    }
  }
  flush();
  return groups.flat();
}

function isSame(a: DiffLine | undefined, b: DiffLine | undefined): boolean {
  return a !== undefined && b !== undefined && a.text === b.text && a.noNewline === b.noNewline;
}
