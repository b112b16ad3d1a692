import { rmdirSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "@vetdiff/core";
import { attempt } from "@vetdiff/utils";
import { withLock } from "./lock.js";

/**
 * Lets one process at a time read, edit and write back the project's own files, such as its dismissals.
 * The lock's folder is private to whoever made it, so it is removed again: on a server, the next may be another user.
 */
export async function withProjectLock<T>(
  { commonDir }: { commonDir: string },
  signal: AbortSignal | undefined,
  work: () => Promise<T>,
): Promise<T> {
  const dir = join(commonDir, "vetdiff-lock");
  let hasStarted = false;
  try {
    return await withLock(dir, signal, () => {
      hasStarted = true;
      return work();
    });
  } catch (error) {
    // The holder removed the folder while this process was waiting in it.
    if (!hasStarted && systemCode(error) === "ENOENT")
      return await withProjectLock({ commonDir }, signal, work);
    throw error;
  } finally {
    // It fails if another process has a file in there, and that one will remove the folders itself.
    for (const folder of [join(dir, "locks"), dir]) attempt(() => rmdirSync(folder));
  }
}
