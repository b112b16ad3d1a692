/** One run of lines replaced by another. Lines count from 0, and each end is exclusive. */
export interface LineEdit {
  oldFrom: number;
  oldTo: number;
  newFrom: number;
  newTo: number;
}

/** Splits after each LF, keeping it, so that the pieces joined are the same bytes. */
export function splitByteLines(bytes: Uint8Array): Uint8Array[] {
  const lines: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; ) {
    const end = bytes.indexOf(10, at) + 1 || bytes.length;
    lines.push(bytes.subarray(at, end));
    at = end;
  }
  return lines;
}

/** The old bytes with some edits made, each taking its lines from the new bytes. The edits are in order. */
export function spliceLines(old: Uint8Array, current: Uint8Array, edits: readonly LineEdit[]): Buffer {
  const [oldLines, newLines] = [splitByteLines(old), splitByteLines(current)];
  const runs: Uint8Array[][] = [];
  let copied = 0;
  for (const edit of edits) {
    runs.push(oldLines.slice(copied, edit.oldFrom), newLines.slice(edit.newFrom, edit.newTo));
    copied = edit.oldTo;
  }
  return Buffer.concat([...runs, oldLines.slice(copied)].flat());
}

/** The edit that takes this one back. */
export function reverseEdit({ oldFrom, oldTo, newFrom, newTo }: LineEdit): LineEdit {
  return { oldFrom: newFrom, oldTo: newTo, newFrom: oldFrom, newTo: oldTo };
}
