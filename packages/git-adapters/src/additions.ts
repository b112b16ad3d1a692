import { type Change, decodeBytes, parseDiff, VetdiffError } from "@vetdiff/core";
import { formatBytes } from "@vetdiff/utils";
import { LFS_SIGN } from "./content/pointers.js";
import { git, linesInput } from "./runner.js";
import type { Workspace } from "./workspace.js";

type Addition = Awaited<ReturnType<NonNullable<Change["history"]>["additions"]>>[number];

const MAX_LOG_BYTES = 256 * 1024 ** 2;

/** What each commit adds to each file, from one run of git. For a merge, what no parent had. */
export async function readAdditions({ context }: Workspace, commits: readonly string[]): Promise<Addition[]> {
  if (commits.length === 0) return [];
  const patch = "-r --root --cc -U3 -M --no-ext-diff --no-textconv --diff-filter=d".split(" ");
  const args = ["diff-tree", "--stdin", ...patch, "--encoding=UTF-8", "--format=commit %H %P"];
  const log = await git(context, args, { input: linesInput(commits), limit: MAX_LOG_BYTES });
  if (log.length > MAX_LOG_BYTES) {
    const message = `The commits, one by one, add over ${formatBytes(MAX_LOG_BYTES)} of text.`;
    throw new VetdiffError("DIFF_TOO_LARGE", message, { hint: "Push or review fewer commits at a time." });
  }
  // No line of a hunk starts with a letter, so a file's content cannot forge these two headers.
  return `\n${log.toString("latin1")}`.split("\ncommit ").flatMap((entry) => {
    const [header = "", ...patches] = entry.split(/\n(?=diff --(?:git|cc) )/);
    const [commit = "", ...parents] = header.trim().split(" ");
    return patches.flatMap((each): Addition[] => {
      const text = addedText(each, parents.length);
      return text === "" ? [] : [{ commit, parent: parents[0] ?? null, path: pathOf(each), text }];
    });
  });
}

/** The added lines of one file's patch, with their context. Null for a binary file, or the pointer to one in LFS. */
function addedText(patch: string, parents: number): string | null {
  const body = patch.indexOf("\n@@");
  if (body === -1) return patch.includes("\nBinary files ") ? null : "";
  if (patch.includes(LFS_SIGN, body)) return null;
  // A merge's patch has one column of signs for each parent.
  const columns = Math.max(1, parents);
  const lines = patch.slice(body).split("\n");
  if (!lines.some((line) => line.startsWith("+".repeat(columns)))) return "";
  // The context is kept, since the line above may be all that marks a value as a password or a key's body.
  const kept = lines.filter((line) => /^[+ ]+$/.test(line.slice(0, columns)));
  return kept.map((line) => line.slice(columns)).join("\n");
}

/** The parser of diffs knows how git quotes a name. It is given a short patch that names the same file. */
function pathOf(patch: string): string {
  const [start = ""] = patch.split("\n@@", 1);
  const header = decodeBytes(Buffer.from(start, "latin1"));
  const merged = /^diff --cc ("?)([^\n]*)/.exec(header);
  const name = merged ? `${merged[1]}b/${merged[2]}` : /\n\+\+\+ ([^\n]*)/.exec(header)?.[1];
  // A binary file has no line with its name alone, and its whole patch is short.
  return parseDiff(name ? `--- /dev/null\n+++ ${name}\n@@ -0,0 +1 @@\n+\n` : `${header}\n`)[0]?.path ?? "";
}
