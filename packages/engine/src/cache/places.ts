import { type FileDiff, numberLines, type Side } from "@vetdiff/core";
import type { SourceLine } from "@vetdiff/core/internal";
import type { ChangeReader } from "../change/reader.js";

/** Where each run of changed lines starts, on each side. */
export function runStarts(file: FileDiff): Record<Side, number[]> {
  const starts: Record<Side, number[]> = { old: [], new: [] };
  for (const lines of file.hunks.map(numberLines)) {
    lines.forEach((line, at) => {
      const side = line.kind === "added" ? "new" : "old";
      if (line.kind !== "context" && lines[at - 1]?.kind !== line.kind) starts[side].push(line[side] ?? 0);
    });
  }
  return starts;
}

/** What each run of changed lines stands under. It tells the same edit apart in two functions or sections. */
export function headsOfRuns(reader: ChangeReader, file: FileDiff): Promise<string[][][]> {
  const starts = runStarts(file);
  return Promise.all(
    (["old", "new"] as const).map(async (side) =>
      starts[side].length > 0 ? headsAt((await reader.source(file, side)).lines, new Set(starts[side])) : [],
    ),
  );
}

const MAX_HEADS = 12;
const SECTION = /^\[.+\]$/;
// A lone brace, the end of a long signature, a comment and a directive name no block.
const NAMES_A_BLOCK = /^(?![)\]}#*]|\/[/*]|--).*[\p{L}\p{N}]/u;

/** By indentation, which needs no parser and serves settings files too. */
function headsAt(lines: readonly SourceLine[], starts: ReadonlySet<number>): string[][] {
  const open: { depth: number; text: string }[] = [];
  const heads: string[][] = [];
  let waiting = false;
  for (const line of lines) {
    const text = line.text.trim();
    waiting ||= starts.has(line.number);
    if (text === "") continue;
    const depth = SECTION.test(line.text.trimEnd()) ? -1 : line.text.search(/\S/);
    if (waiting) {
      const above = open.filter((head) => head.depth < depth);
      heads.push(above.slice(-MAX_HEADS).map((head) => head.text));
    }
    waiting = false;
    if (!NAMES_A_BLOCK.test(text.slice(0, 200))) continue;
    while ((open.at(-1)?.depth ?? -2) >= depth) open.pop();
    open.push({ depth, text: text.slice(0, 500) });
  }
  return heads;
}
