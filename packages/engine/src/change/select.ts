import { type FileDiff, VetdiffError } from "@vetdiff/core";
import { formatBytes, plural, siftForSecrets } from "@vetdiff/core/internal";
import type { Session } from "../session.js";
import { createExcluder } from "./exclusions.js";
import type { Redactor } from "./redactor.js";

export interface Selection {
  files: FileDiff[];
  excluded: FileDiff[];
}

// Short lines cost far more than their bytes, in memory and in numbered prompts.
const BYTES_PER_LINE = 16;
const MIN_LINES = 512 * 1024;

/** Sorts the changed files into those to read and those to leave, and refuses a diff over the limit. */
export async function selectFiles({ job, reader, coverage, redactor, signal }: Session): Promise<Selection> {
  const { change, limits } = job;
  const reasons = await Promise.all(
    change.files.map(createExcluder(limits.exclude, change.trees?.old, reader, job.distrustNames)),
  );
  const selection: Selection = { files: [], excluded: [] };
  change.files.forEach((file, index) => {
    const reason = reasons[index];
    if (reason) {
      const isUnseen = file.unreadable && !file.oversized;
      coverage.exclude(
        file.path,
        isUnseen ? `${reason}, not checked for secrets: ${file.unreadable}` : reason,
      );
      selection.excluded.push(file);
    } else if (file.oversized) {
      const message = `${redactor.known(file.path)} is too large to review. ${file.unreadable}`;
      const hint = "Leave it out with the exclude setting or --files, or raise --max-diff-bytes.";
      throw new VetdiffError("DIFF_TOO_LARGE", message, { hint });
    } else if (file.unreadable) {
      const hint =
        change.kind === "diff"
          ? "Make the patch again as the message says, or review the change in its repository."
          : "Fetch the repository's missing objects, or check it with `git fsck`.";
      coverage.fail([file.path], "unreadable", new VetdiffError("GIT_FAILED", file.unreadable, { hint }));
    } else {
      if (!change.trees)
        coverage.limit(file.path, "only its hunks were read: the diff's files are not in a repository");
      selection.files.push(file);
    }
  });
  checkSize(selection.files, limits.maxDiffBytes, redactor);
  for (const [index, file] of selection.excluded.entries()) {
    if (!file.oversized) continue;
    const hunks = await siftForSecrets(file, change.trees, job.scanSecrets, signal);
    selection.excluded[index] = { ...file, hunks: hunks ?? [] };
    if (hunks) continue;
    const hint = "Keep it out of git, or review the other files with --files.";
    const error = new VetdiffError("DIFF_TOO_LARGE", "It is too large to check for secrets.", { hint });
    coverage.fail([file.path], "unreadable", error);
  }
  return selection;
}

function checkSize(files: readonly FileDiff[], limit: number, redactor: Redactor): void {
  const sizes = files.map((file) => ({ path: file.path, bytes: diffBytes(file) }));
  const total = sizes.reduce((sum, { bytes }) => sum + bytes, 0);
  if (total <= limit) {
    checkLines(files, Math.max(MIN_LINES, Math.floor(limit / BYTES_PER_LINE)));
    return;
  }
  const largest = sizes.reduce((a, b) => (b.bytes > a.bytes ? b : a));
  throw new VetdiffError(
    "DIFF_TOO_LARGE",
    `The diff is ${formatBytes(total)}, over the limit of ${formatBytes(limit)}. Its largest file is ${redactor.known(largest.path)}, at ${formatBytes(largest.bytes)}.`,
    { hint: `Narrow it with --files or the exclude setting, or pass --max-diff-bytes ${total}.` },
  );
}

function checkLines(files: readonly FileDiff[], limit: number): void {
  const total = files.flatMap((file) => file.hunks).reduce((sum, hunk) => sum + hunk.lines.length, 0);
  if (total <= limit) return;
  const message = `The diff has ${plural(total, "line")}, over the limit of ${plural(limit, "line")}.`;
  throw new VetdiffError("DIFF_TOO_LARGE", message, {
    hint: `Narrow it with --files or the exclude setting, or pass --max-diff-bytes ${total * BYTES_PER_LINE}.`,
  });
}

/** About what git prints for the file: its headers, and each line with its sign. */
function diffBytes(file: FileDiff): number {
  let bytes = 50 + 4 * Buffer.byteLength(file.path);
  for (const { lines } of file.hunks)
    bytes += 16 + 2 * lines.length + Buffer.byteLength(lines.map(({ text }) => text).join(""));
  return bytes;
}
