import type { FileDiff } from "@vetdiff/core";
import type { ObjectStore } from "./objects.js";
import { git, recordsOf, tryGit } from "./runner.js";

const STATUSES: Record<string, FileDiff["status"]> = { A: "added", D: "deleted", R: "renamed" };
const LIST = ["diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--ignore-submodules=none"];

/** The files that differ between two trees, as yet without their content. */
export async function listFiles(
  { context }: ObjectStore,
  oldTree: string,
  newTree: string,
): Promise<FileDiff[]> {
  if (oldTree === newTree) return [];
  const args = (flags: string[]) => [...LIST, ...flags, oldTree, newTree, "--"];
  const result = await tryGit(context, args(["-M", "-l1000"]));
  // Looking for renames reads blobs, and so fails when one is missing.
  return filesIn(result.code === 0 ? result.stdout : await git(context, args(["--no-renames"])));
}

function filesIn(output: Buffer): FileDiff[] {
  const records = recordsOf(output);
  const files: FileDiff[] = [];
  for (let at = 0; at < records.length; ) {
    const fields = (records[at++] ?? "").slice(1).split(" ");
    const [oldMode = null, newMode = null, oldBlob = null, newBlob = null] = fields.map((field) =>
      /^0+$/.test(field) ? null : field,
    );
    const status = STATUSES[fields[4]?.charAt(0) ?? ""] ?? "modified";
    const oldPath = records[at++] ?? "";
    const path = status === "renamed" ? (records[at++] ?? "") : oldPath;
    files.push({ path, oldPath, status, oldMode, newMode, oldBlob, newBlob, binary: false, hunks: [] });
  }
  return files;
}
