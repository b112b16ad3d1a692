import type { FileVersion, SnapshotStore } from "@vetdiff/core";
import type { Hunk } from "../store/state.js";
import { allHaveLines, sameVersion } from "../versions.js";
import { decideHunks, type SplitFile } from "./hunks.js";
import { newSpan, touchesAny } from "./spans.js";

/** Accepts those of a file's hunks that are in its committed version. */
export async function acceptCommitted(
  store: SnapshotStore,
  file: SplitFile,
  committed: FileVersion | null,
): Promise<SplitFile> {
  const accept = (hunks: readonly Hunk[]) => decideHunks(store, file, new Set(hunks), "accept");
  if (sameVersion(committed, file.new)) return accept(file.hunks);
  if (!committed || !file.new || !(await allHaveLines(store, [committed, file.new]))) return file;

  // Git may store other line endings than the disk has.
  const withoutCr = async ({ blob }: FileVersion) =>
    store.writeBlob((await store.readBlob(blob)).filter((byte) => byte !== 13));
  const [uncommitted = []] = await store.compareBlobs([
    [await withoutCr(committed), await withoutCr(file.new)],
  ]);
  const touchesUncommitted = touchesAny(uncommitted.map(newSpan));
  const isCommitted = ({ part }: Hunk): boolean => {
    if (part === "mode") return committed.mode === file.new?.mode;
    if (part === "file") return uncommitted.length === 0;
    return !touchesUncommitted(newSpan(part));
  };
  return accept(file.hunks.filter(isCommitted));
}
