import type { FileDiff } from "@vetdiff/core";
import { type Bodies, bodiesIn, PATCH } from "./diff-blobs.js";
import type { ObjectStore } from "./objects.js";
import { git, recordsOf, tryGit } from "./runner.js";

const STATUSES: Record<string, FileDiff["status"]> = { A: "added", D: "deleted", R: "renamed" };
const LIST = ["diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--ignore-submodules=none"];
const RENAMES = ["-M", "-l1000"];
const MAX_EARLY_BYTES = 2 * 1024 ** 2;

/** The files that differ between two trees, as yet without their content. */
async function listFiles({ context }: ObjectStore, oldTree: string, newTree: string): Promise<FileDiff[]> {
  const args = (flags: string[]) => [...LIST, ...flags, oldTree, newTree, "--"];
  const result = await tryGit(context, args(RENAMES));
  // Looking for renames reads blobs, and so fails when one is missing.
  return filesIn(result.code === 0 ? result.stdout : await git(context, args(["--no-renames"])));
}

/**
 * The same, with whatever hunks that one run of git gives cheaply. For most changes that is all of them,
 * which spares `diffBlobs` its process.
 */
export async function listWithHunks(
  store: ObjectStore,
  oldTree: string,
  newTree: string,
): Promise<{ files: FileDiff[]; bodies?: Bodies }> {
  if (oldTree === newTree) return { files: [] };
  const config = [...(store.context.config ?? []), "core.bigFileThreshold=1m"];
  const args = [...LIST, ...RENAMES, ...PATCH, "-U3", "--full-index", oldTree, newTree, "--"];
  const { code, stdout } = await tryGit({ ...store.context, config }, args, { limit: MAX_EARLY_BYTES });
  // An empty record ends the list.
  const end = stdout.indexOf("\0\0");
  if (code !== 0 || end < 0) return { files: await listFiles(store, oldTree, newTree) };
  const isCut = stdout.length > MAX_EARLY_BYTES;
  const patch = stdout.subarray(end + 2, isCut ? stdout.lastIndexOf("\ndiff --git ") + 1 : undefined);
  return { files: filesIn(stdout.subarray(0, end + 1)), bodies: bodiesIn(patch) };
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
