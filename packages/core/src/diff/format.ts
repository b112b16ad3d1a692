import { blobsDiffer, changesType } from "./file-facts.js";
import { type DiffHunk, type FileDiff, hunkAfter, pathOn, type Side } from "./model.js";
import { quoteName } from "./names.js";

const SIGNS = { context: " ", added: "+", removed: "-" };

/**
 * Writes files in git's form. `encodeBytes` of the result is what `git apply` takes. Content that has no
 * hunks, being binary or unreadable, is only said to differ.
 */
export function formatDiff(files: readonly FileDiff[]): string {
  return files
    .flatMap((file) => (changesType(file) ? [oneSide(file, "old"), oneSide(file, "new")] : file))
    .map(formatFile)
    .join("");
}

function formatFile(file: FileDiff): string {
  const [oldName, newName] = [quoteName(`a/${file.oldPath}`), quoteName(`b/${file.path}`)];
  const before = pathOn(file, "old") === null ? "/dev/null" : oldName;
  const after = pathOn(file, "new") === null ? "/dev/null" : newName;
  const lines = headerFields(file);
  if (file.hunks.length) {
    // The tab tells other tools where a name with a space ends.
    const label = (name: string) => (name.includes(" ") ? `${name}\t` : name);
    lines.push(`--- ${label(before)}`, `+++ ${label(after)}`);
  } else if (file.binary || file.unreadable || blobsDiffer(file)) {
    lines.push(`Binary files ${before} and ${after} differ`);
  }
  if (!lines.length) return "";
  return `diff --git ${oldName} ${newName}\n${lines.join("\n")}\n${file.hunks.map(formatHunk).join("")}`;
}

function headerFields({ status, path, oldPath, oldMode, newMode, oldBlob, newBlob }: FileDiff): string[] {
  const lines: string[] = [];
  if (status === "added") lines.push(`new file mode ${newMode ?? "100644"}`);
  else if (status === "deleted") lines.push(`deleted file mode ${oldMode ?? "100644"}`);
  else if (oldMode && newMode && oldMode !== newMode)
    lines.push(`old mode ${oldMode}`, `new mode ${newMode}`);
  if (status === "renamed" || status === "copied") {
    const verb = status === "renamed" ? "rename" : "copy";
    lines.push(`${verb} from ${quoteName(oldPath)}`, `${verb} to ${quoteName(path)}`);
  }
  const from = status === "added" ? newBlob?.replace(/./g, "0") : oldBlob;
  const to = status === "deleted" ? oldBlob?.replace(/./g, "0") : newBlob;
  if (from && to && from !== to)
    lines.push(`index ${from}..${to}${oldMode && oldMode === newMode ? ` ${oldMode}` : ""}`);
  return lines;
}

function formatHunk({ oldStart, oldLines, newStart, newLines, lines }: DiffHunk): string {
  const range = (start: number, count: number) => (count === 1 ? start : `${start},${count}`);
  const body = lines.map(
    ({ kind, text, noNewline }) =>
      `${SIGNS[kind]}${text}\n${noNewline ? "\\ No newline at end of file\n" : ""}`,
  );
  return `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@\n${body.join("")}`;
}

/** Git takes a change of type only as a deletion and an addition. */
function oneSide(file: FileDiff, side: Side): FileDiff {
  const [kind, other] = side === "old" ? (["removed", "added"] as const) : (["added", "removed"] as const);
  const lines = file.hunks
    .flatMap((hunk) => hunk.lines.filter((line) => line.kind !== other))
    .map((line) => ({ ...line, kind }));
  const hunks = lines.length === 0 ? [] : [hunkAfter(0, 0, lines)];
  return side === "old"
    ? { ...file, status: "deleted", path: file.oldPath, newMode: null, newBlob: null, hunks }
    : { ...file, status: "added", oldPath: file.path, oldMode: null, oldBlob: null, hunks };
}
