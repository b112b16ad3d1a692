import { join } from "node:path";
import { withLock } from "@vetdiff/job-store/internal";

/** Lets one process at a time read, edit and write back the project's own files, such as its dismissals. */
export function withProjectLock<T>(
  { commonDir }: { commonDir: string },
  signal: AbortSignal | undefined,
  work: () => Promise<T>,
): Promise<T> {
  return withLock(join(commonDir, "vetdiff"), signal, work, { name: "project files" });
}
