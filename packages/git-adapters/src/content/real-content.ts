import { formatBytes } from "@vetdiff/utils";
import { isCiphertext } from "./ciphertext.js";
import { type LfsFolders, readLfsObject } from "./lfs.js";
import { parsePointer } from "./pointers.js";

/** A larger object is not loaded at all. */
const MAX_LFS_OBJECT_BYTES = 32 * 1024 ** 2;

export const ENCRYPTED = "encrypted";

/** What a blob stands for. */
export type RealContent =
  { kind: "itself" } | { kind: "lfs"; bytes: Buffer } | { kind: "unread"; reason: string };

/** Looks through a pointer or ciphertext. Both are told by their bytes, since a change can write any attribute. */
export async function realContent(stored: Buffer, lfs: LfsFolders): Promise<RealContent> {
  const unread = (reason: string): RealContent => ({ kind: "unread", reason });
  const pointer = parsePointer(stored);
  if (!pointer) return isCiphertext(stored) ? unread(ENCRYPTED) : { kind: "itself" };
  if (pointer.system !== "Git LFS") return unread(`stored in ${pointer.system}`);
  if (pointer.size > MAX_LFS_OBJECT_BYTES)
    return unread(`stored in Git LFS, and too large to read (${formatBytes(pointer.size)})`);
  const bytes = await readLfsObject(lfs, pointer);
  if (!bytes) return unread("stored in Git LFS, and its content is not on this machine");
  return isCiphertext(bytes) ? unread(ENCRYPTED) : { kind: "lfs", bytes };
}
