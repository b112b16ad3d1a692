import { type FileDiff, formatBytes, VetdiffError } from "@vetdiff/core";
import type { Session } from "../session.js";
import { createExcluder } from "./exclusions.js";
import type { Redactor } from "./redactor.js";

export interface Selection {
  files: FileDiff[];
  excluded: FileDiff[];
}

/** Sorts the changed files into those to read and those to leave, and refuses a diff over the limit. */
export async function selectFiles({ job, reader, coverage, redactor }: Session): Promise<Selection> {
  const { change, limits } = job;
  const reasons = await Promise.all(
    change.files.map(createExcluder(limits.exclude, change.trees?.old, reader)),
  );
  const selection: Selection = { files: [], excluded: [] };
  change.files.forEach((file, index) => {
    const reason = reasons[index];
    if (reason) {
      coverage.exclude(file.path, reason);
      selection.excluded.push(file);
    } else if (file.unreadable) {
      const hint = "Fetch the repository's missing objects, or check it with `git fsck`.";
      coverage.fail([file.path], "unreadable", new VetdiffError("GIT_FAILED", file.unreadable, { hint }));
    } else {
      if (!change.trees)
        coverage.limit(file.path, "only its hunks were read: the diff's files are not in a repository");
      selection.files.push(file);
    }
  });
  checkSize(selection.files, limits.maxDiffBytes, redactor);
  return selection;
}

function checkSize(files: readonly FileDiff[], limit: number, redactor: Redactor): void {
  const sizes = files.map((file) => ({ path: file.path, bytes: diffBytes(file) }));
  const total = sizes.reduce((sum, { bytes }) => sum + bytes, 0);
  if (total <= limit) return;
  const largest = sizes.reduce((a, b) => (b.bytes > a.bytes ? b : a));
  throw new VetdiffError(
    "DIFF_TOO_LARGE",
    `The diff is ${formatBytes(total)}, over the limit of ${formatBytes(limit)}. Its largest file is ${redactor.known(largest.path)}, at ${formatBytes(largest.bytes)}.`,
    { hint: `Narrow it with --files or the exclude setting, or pass --max-diff-bytes ${total}.` },
  );
}

/** About what git prints for the file: its headers, and each line with its sign. */
function diffBytes(file: FileDiff): number {
  let bytes = 50 + 4 * Buffer.byteLength(file.path);
  for (const hunk of file.hunks) {
    bytes += 16;
    for (const line of hunk.lines) bytes += Buffer.byteLength(line.text) + 2;
  }
  return bytes;
}
