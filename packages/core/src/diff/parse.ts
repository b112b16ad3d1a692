import { composePatches, type Patch, replaceFile } from "./compose.js";
import type { FileDiff } from "./model.js";
import { parseGitFile } from "./parse-git-file.js";
import { parseNotice, parsePlainFile, placeLoneFile, type Roots } from "./parse-plain-file.js";
import { PatchReader } from "./patch-reader.js";

const MAIL = /^From \S+ +\w{3} \w{3} +\d+ \d\d:\d\d/;
const COMMIT = /^(?:commit )?[0-9a-f]{7,64}(?: |$)/;
const BETWEEN_FILES =
  /^(?:\s*$|```+\w*$|diff |Index: |index |={10}|Common subdirectories: |Files .* are identical$|Submodule .* contains |base-commit: |prerequisite-patch-id: )/;

/**
 * Reads the output of `git diff`, `git show`, `git format-patch` or `diff -u`, and gives one entry a path.
 * Throws `DIFF_INVALID` rather than read only a part of it.
 */
export function parseDiff(input: string | Uint8Array): FileDiff[] {
  const reader = new PatchReader(input);
  while (reader.take(/^\s*$/));
  if (reader.peek() === undefined) return [];
  if (reader.peek(1) === undefined && reader.peek()?.includes("\r@@ -"))
    throw reader.invalid("its lines end in CR alone", { hint: "Save it with LF or CRLF line endings." });
  const start = reader.at;
  const patches: Patch[] = [];
  let isLog = false;
  while (reader.peek() !== undefined) {
    isLog ||= COMMIT.test(reader.peek() ?? "");
    patches.push(readPatch(reader));
  }
  if (!patches.some((patch) => patch.length)) throw reader.invalid("it holds no unified diff", { at: start });
  try {
    return composePatches(patches);
  } catch (error) {
    // git log prints the newest commit first.
    if (isLog) return composePatches(patches.reverse());
    throw error;
  }
}

/** Reads one commit, or a whole diff that has no commits: first any prose, then files and nothing else. */
function readPatch(reader: PatchReader): Patch {
  const patch: Patch = [];
  const roots: Roots = {};
  const loneFiles: FileDiff[] = [];
  const isMail = reader.take(MAIL) !== null;
  const hasMessage = isMail || reader.take(COMMIT) !== null;
  if (isMail) skipMessage(reader);
  let inProse = true;
  for (let line = reader.peek(); line !== undefined; line = reader.peek()) {
    if (MAIL.test(line) || (COMMIT.test(line) && (!inProse || line.startsWith("commit ")))) break;
    const at = reader.at;
    const file = readFile(reader, roots, !(hasMessage && inProse));
    if (file) {
      if (line.startsWith("Only in ")) loneFiles.push(file);
      addFile(patch, file, at + 1);
      inProse = false;
      continue;
    }
    if (/^@@+ -\d/.test(line)) throw reader.invalid("this hunk belongs to no file");
    if (/^(?:\*{15}$|\d+(?:,\d+)?[acd]\d+(?:,\d+)?$)/.test(line) && !hasMessage) {
      throw reader.invalid("this is not a unified diff", { hint: "Run diff with -u." });
    }
    if (isSignature(reader)) inProse = true;
    else if (!inProse && !BETWEEN_FILES.test(line)) {
      const isExtra = /^[-+ ]/.test(line);
      throw reader.invalid(
        isExtra ? "the hunk has more lines than its header says" : "this is not part of a diff",
      );
    } else if (line.startsWith("diff -") && !hasMessage && reader.peek(1) === undefined) {
      throw reader.invalid("the file has a header and no content");
    }
    reader.at++;
  }
  for (const file of loneFiles) placeLoneFile(file, roots);
  return patch;
}

function readFile(reader: PatchReader, roots: Roots, takeNotices: boolean): FileDiff | null {
  const line = reader.peek() ?? "";
  if (/^(?:diff --cc |diff --combined |\* Unmerged path )/.test(line)) {
    const hint =
      "Compare the merge with one parent: git diff <commit>^ <commit>, or git diff HEAD in a conflict.";
    throw reader.invalid("this is the combined diff of a merge", { hint });
  }
  reader.learnLineEnding();
  if (line.startsWith("diff --git ")) return parseGitFile(reader);
  if (line.startsWith("--- ") && reader.peek(1)?.startsWith("+++ ")) return parsePlainFile(reader, roots);
  return takeNotices || line.startsWith("Submodule ") ? parseNotice(reader, roots) : null;
}

/** Git shows a change of type as a deletion followed by an addition. */
function addFile(patch: Patch, file: FileDiff, line: number): void {
  const last = patch.at(-1);
  if (last?.file.status === "deleted" && file.status === "added" && last.file.path === file.path) {
    last.file = replaceFile(last.file, file);
  } else patch.push({ file, line });
}

/** Whether a mail's signature starts here. Its `-- ` looks like a removed line that reads `- `. */
function isSignature(reader: PatchReader): boolean {
  return (
    /^-- ?$/.test(reader.peek() ?? "") &&
    /^[^-+ @\\]/.test(reader.peek(1) ?? "") &&
    !reader.peek(1)?.startsWith("diff ")
  );
}

/** A mail's message may quote a diff. If a diffstat marks the start of the real diff, this skips to it. */
function skipMessage(reader: PatchReader): void {
  for (let ahead = 0; ; ahead++) {
    const line = reader.peek(ahead);
    if (line === undefined || MAIL.test(line)) return;
    if (line !== "---") continue;
    let end = ahead + 1;
    let counted = false;
    for (; reader.peek(end)?.startsWith(" "); end++)
      counted ||= /^ \d+ files? changed/.test(reader.peek(end) ?? "");
    if (counted && reader.peek(end) === "" && reader.peek(end + 1)?.startsWith("diff --git ")) {
      reader.at += end;
      return;
    }
  }
}
