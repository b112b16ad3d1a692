import { type Change, type LineEdit, UNRECORDED } from "@vetdiff/core";
import { Budget } from "../budget.js";
import { applyFilters } from "../content/turn-filters.js";
import { hasTextName } from "../content-kind.js";
import { numberedPatch } from "../diff-blobs.js";
import { listFiles } from "../list-files.js";
import type { ChangeOptions } from "../options.js";
import { readContent } from "../read-content.js";
import { readHead } from "./head.js";
import type { Repos } from "./repos.js";
import type { Shadow } from "./shadow.js";
import { readAs, withSkippedFiles } from "./sparse.js";

// Not the m flag, which would also take a CR for the end of a line.
const HEADERS = /(?:^|\n)(?:diff --git a\/(\d+) |@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@)/g;

export async function compareBlobs(
  shadow: Shadow,
  pairs: readonly (readonly [old: string, current: string])[],
): Promise<LineEdit[][]> {
  if (!pairs.length) return [];
  await requireAll(shadow, pairs.flat());
  const sides = pairs.map(([old, current]) => ({ old, new: current }));
  const patch = await numberedPatch(shadow, sides, 0);
  const edits = pairs.map((): LineEdit[] => []);
  let own: LineEdit[] | undefined;
  for (const [, name, oldStart, oldCount, newStart, newCount] of patch.toString("latin1").matchAll(HEADERS)) {
    if (name) {
      own = edits[Number(name)];
      continue;
    }
    const [oldFrom, oldTo] = rangeOf(oldStart, oldCount);
    const [newFrom, newTo] = rangeOf(newStart, newCount);
    own?.push({ oldFrom, oldTo, newFrom, newTo });
  }
  return edits;
}

export async function turnChange(
  repos: Repos,
  old: string,
  current: string,
  options: ChangeOptions = {},
): Promise<Change> {
  const { shadow, user } = repos;
  await requireAll(shadow, [old, current]);
  const { source, ...whole } = await withSkippedFiles(
    repos,
    shadow.markInUse(old),
    shadow.markInUse(current),
  );
  const [listed, head] = await Promise.all([listFiles(source, whole.old, whole.current), readHead(user)]);
  const files = listed.filter(({ path, oldPath }) => options.select?.({ path, oldPath }) ?? true);
  for (const file of files) {
    if (file.oldMode !== UNRECORDED && file.newMode !== UNRECORDED) continue;
    if (hasTextName(file)) file.unreadable = "it was too large to record, or could not be read";
    else file.binary = true;
  }
  const filtered = await applyFilters(repos, source, { old: whole.old, new: whole.current }, files);
  await readContent(source, filtered.toDiff, new Budget(options.maxBytes));
  const trees = { old: readAs(old, filtered.old), new: readAs(current, filtered.new) };
  return { kind: "turn", label: "pending hunks", files, trees, ...head, messages: [] };
}

async function requireAll(shadow: Shadow, ids: readonly string[]): Promise<void> {
  for (const id of ids) if (!(await shadow.has(id))) throw shadow.objects.missing(id);
}

/** A header names the first line of a run, but the line before an empty one. */
function rangeOf(start = "0", count = "1"): [from: number, to: number] {
  const from = Number(start) - (count === "0" ? 0 : 1);
  return [from, from + Number(count)];
}
