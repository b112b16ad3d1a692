import { makeVisible } from "../visible.js";
import { composeHunks } from "./compose-hunks.js";
import { changesType } from "./file-facts.js";
import type { DiffHunk, FileDiff } from "./model.js";
import { invalidDiff } from "./patch-reader.js";

/** The files of one commit, each with the line of the input at which it starts. */
export type Patch = { file: FileDiff; line: number }[];

/** Folds a series of patches into one entry a path. What a later patch undoes drops out. */
export function composePatches(patches: readonly Patch[]): FileDiff[] {
  const files = new Map<string, FileDiff>();
  const movedAway = new Set<string>();
  for (const patch of patches.flatMap(splitAtRepeats)) {
    // All files of one patch start from the state before it, so two of them may swap names.
    const steps = patch.map(({ file, line }) => {
      const earlier = file.status === "added" ? undefined : files.get(file.oldPath);
      if (file.status !== "added" && movedAway.has(file.oldPath)) throw cannotCompose(file, line);
      return { file, line, earlier, result: earlier ? composeFile(earlier, file, line) : file };
    });
    for (const { file, earlier } of steps)
      if (earlier && file.status !== "copied") files.delete(file.oldPath);
    for (const { result, line } of steps) if (result) place(files, result, line);
    for (const { file } of steps) if (file.status === "renamed") movedAway.add(file.oldPath);
    for (const { file } of steps) movedAway.delete(file.path);
  }
  return [...files.values()];
}

/** One path deleted and then added. Its one hunk holds both versions whole. */
export function replaceFile(deleted: FileDiff, added: FileDiff): FileDiff {
  const file: FileDiff = {
    ...deleted,
    ...added,
    status: "modified",
    oldMode: deleted.oldMode,
    oldBlob: deleted.oldBlob,
  };
  file.binary = deleted.binary || added.binary;
  file.hunks = file.binary || file.unreadable ? [] : (composeHunks(deleted.hunks, added.hunks, false) ?? []);
  return file;
}

/** Diffs that were simply joined have no header between them: a path that comes again starts the next. */
function splitAtRepeats(patch: Patch): Patch[] {
  const parts: Patch[] = [[]];
  const seen = new Set<string>();
  for (const entry of patch) {
    if (seen.has(entry.file.path)) {
      parts.push([]);
      seen.clear();
    }
    seen.add(entry.file.path);
    parts.at(-1)?.push(entry);
  }
  return parts;
}

function place(files: Map<string, FileDiff>, file: FileDiff, line: number): void {
  const other = files.get(file.path);
  if (!other) {
    files.set(file.path, file);
    return;
  }
  const [deleted, added] = file.status === "added" ? [other, file] : [file, other];
  if (deleted.status !== "deleted" || added.status !== "added") throw cannotCompose(file, line);
  const isRestored =
    deleted.oldBlob !== null && deleted.oldBlob === added.newBlob && deleted.oldMode === added.newMode;
  if (isRestored) files.delete(file.path);
  else files.set(file.path, replaceFile(deleted, added));
}

function composeFile(first: FileDiff, second: FileDiff, line: number): FileDiff | null {
  const [left, right] = [first.newBlob ?? "", second.oldBlob ?? ""];
  if (first.status === "deleted" || !(left.startsWith(right) || right.startsWith(left))) {
    throw cannotCompose(second, line);
  }
  const status = composeStatus(first, second);
  if (!status) return null;
  const isAdded = status === "added";
  const isDeleted = status === "deleted";
  const file: FileDiff = {
    ...first,
    ...second,
    status,
    path: isDeleted ? first.oldPath : second.path,
    oldPath: isAdded ? second.path : first.oldPath,
    oldMode: isAdded ? null : (first.oldMode ?? second.oldMode),
    newMode: isDeleted ? null : (second.newMode ?? first.newMode),
    oldBlob: isAdded ? null : (first.oldBlob ?? (keepsContent(first) ? second.oldBlob : null)),
    newBlob: isDeleted ? null : (second.newBlob ?? (keepsContent(second) ? first.newBlob : null)),
    binary: first.binary || second.binary,
  };
  const hunks =
    file.binary || file.unreadable ? [] : composeHunks(first.hunks, second.hunks, !changesType(file));
  const isTypeInDoubt = changesType(file) && !changesType(first) && !changesType(second);
  if (!hunks || isTypeInDoubt || goesPastEnd(hunks)) throw cannotCompose(second, line);
  file.hunks = hunks;
  return status === "modified" && keepsContent(file) && file.oldMode === file.newMode ? null : file;
}

/** Whether one patch ends the file at a line that the other has more after. */
function goesPastEnd(hunks: readonly DiffHunk[]): boolean {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  return ["added", "removed"].some((absent) =>
    lines
      .filter(({ kind }) => kind !== absent)
      .slice(0, -1)
      .some(({ noNewline }) => noNewline),
  );
}

function composeStatus(first: FileDiff, second: FileDiff): FileDiff["status"] | null {
  const isNew = first.status === "added" || first.status === "copied";
  if (second.status === "deleted") return isNew ? null : "deleted";
  if (isNew) return first.status;
  if (first.oldPath === second.path) return "modified";
  return second.status === "copied" ? "copied" : "renamed";
}

function keepsContent(file: FileDiff): boolean {
  return !file.hunks.length && !file.binary && !file.unreadable;
}

function cannotCompose(file: FileDiff, line: number): Error {
  const problem = `this change to ${makeVisible(file.path)} cannot be joined to an earlier one`;
  const hint = "Pass one diff of the whole series (git diff <first>^ <last>), or one patch at a time.";
  return invalidDiff(line, problem, hint);
}
