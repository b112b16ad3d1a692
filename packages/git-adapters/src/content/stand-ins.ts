import { type FileDiff, isVetdiffError } from "@vetdiff/core";
import { isBinary, SAMPLE_BYTES, sniff } from "../content-kind.js";
import type { ObjectStore } from "../objects.js";
import { SUBMODULE } from "../tree.js";
import { CIPHERTEXT_SIGNS } from "./ciphertext.js";
import type { LfsFolders } from "./lfs.js";
import { LfsAllowance } from "./lfs-allowance.js";
import { type RealContent, realContent } from "./real-content.js";

const LARGE_BLOB_BYTES = 1024 ** 2;
const MAX_CIPHERTEXT_BYTES = 256 * 1024 ** 2;

/**
 * Prepares files whose blobs only stand in for their content, and returns the files that are left to diff. A file
 * in LFS gets the blob ids of its real content. One whose content is out of reach gets `leftOut`.
 */
export async function resolveStandIns(
  store: ObjectStore,
  files: readonly FileDiff[],
  lfs: LfsFolders,
): Promise<FileDiff[]> {
  const allowance = new LfsAllowance();
  const toDiff: FileDiff[] = [];
  for (const file of files) {
    const [before, after] = await Promise.all([
      contentOfBlob(store, file.oldMode === SUBMODULE ? null : file.oldBlob, lfs),
      contentOfBlob(store, file.newMode === SUBMODULE ? null : file.newBlob, lfs),
    ]);
    const latest = file.status === "deleted" ? before : after;
    if (latest.kind === "unread") {
      file.leftOut = latest.reason;
      continue;
    }
    if (latest.kind === "lfs") {
      const { bytes } = latest;
      file.binary = isBinary(file, null, sniff(bytes.subarray(0, SAMPLE_BYTES), bytes.length, file.path));
      if (file.binary || !allowance.admit(file, bytes.length)) continue;
    }
    // With nothing to compare it with, all of the new version is read.
    if (before.kind === "unread") file.oldBlob = store.writeObject("blob", Buffer.alloc(0));
    if (before.kind === "lfs") file.oldBlob = store.writeObject("blob", before.bytes);
    if (after.kind === "lfs") file.newBlob = store.writeObject("blob", after.bytes);
    toDiff.push(file);
  }
  return toDiff;
}

export async function contentOfBlob(
  { objects }: ObjectStore,
  blob: string | null,
  lfs: LfsFolders,
): Promise<RealContent> {
  if (blob === null) return { kind: "itself" };
  try {
    const size = await objects.size(blob);
    if (size > LARGE_BLOB_BYTES) {
      const start = await objects.readStart(blob, 1024);
      const mayBeEncrypted = CIPHERTEXT_SIGNS.some((sign) => start.includes(sign));
      if (!mayBeEncrypted || size > MAX_CIPHERTEXT_BYTES) return { kind: "itself" };
    }
    return await realContent(await objects.read(blob), lfs);
  } catch (error) {
    // A blob that git cannot read is reported when its file is diffed.
    if (isVetdiffError(error, "GIT_FAILED") || isVetdiffError(error, "PERMISSION_DENIED"))
      return { kind: "itself" };
    throw error;
  }
}
