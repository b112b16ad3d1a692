import { randomBytes } from "node:crypto";
import { lstat, mkdir, open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { nullIfMissing, storeError } from "./store-error.js";

/** The name of a file that is still being written, or whose writer was killed. */
export const TEMPORARY_NAME = /^\.vetdiff-[0-9a-f]{16}\.tmp$/;

/**
 * Writes a file so that a reader sees all of the old content or all of the new. Missing folders are made.
 * Without `mode`, a file that exists keeps its own. A symlink at `path` is replaced, not followed.
 */
export async function writeFileAtomic(
  path: string,
  data: string | Uint8Array,
  options: { mode?: number } = {},
): Promise<void> {
  const temporary = join(dirname(path), `.vetdiff-${randomBytes(8).toString("hex")}.tmp`);
  try {
    await mkdir(dirname(path), { recursive: true });
    const mode = options.mode ?? (await modeOf(path));
    const file = await open(temporary, "wx", mode);
    try {
      // The umask has narrowed the mode that `open` was given.
      if (mode !== undefined) await file.chmod(mode);
      await file.writeFile(data);
      await file.datasync();
    } finally {
      await file.close();
    }
    await rename(temporary, path);
  } catch (cause) {
    await rm(temporary, { force: true }).catch(() => {});
    throw storeError("write", path, cause);
  }
}

async function modeOf(path: string): Promise<number | undefined> {
  const stats = await lstat(path).catch(nullIfMissing);
  return stats?.isFile() ? stats.mode & 0o777 : undefined;
}
