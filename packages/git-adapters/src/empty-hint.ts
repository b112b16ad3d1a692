import type { ChangeSpec } from "@vetdiff/core";
import { plural } from "@vetdiff/core/internal";
import { recordsOf, tryGit } from "./runner.js";
import type { Workspace } from "./workspace.js";

/** What the person may have meant by a change that turned out empty. */
export async function emptyHint({ context, location }: Workspace, spec: ChangeSpec): Promise<string> {
  if (spec.kind === "range") return "the two commits hold the same files";
  const nothing =
    spec.kind === "base"
      ? `HEAD changes nothing since it left ${spec.ref}`
      : "nothing is uncommitted: try --base <ref> to review a branch";
  if (!location.root || spec.kind === "all") return nothing;
  // With optional locks off, status only reads the index.
  const args = [
    "status",
    "--porcelain",
    "-z",
    "--untracked-files=all",
    "--no-renames",
    "--ignore-submodules=dirty",
  ];
  const status = await tryGit(context, args, { env: { GIT_INDEX_FILE: location.indexFile } });
  if (status.code !== 0) return "try --all for everything uncommitted";
  const records = recordsOf(status.stdout);
  if (!records.length) return nothing;
  const files = plural(records.length, "file");
  if (spec.kind === "staged") return `${files} changed but not staged: try --all`;
  if (spec.kind === "base") return `${files} changed but not committed: try --all`;
  const untracked = records.filter((record) => record.startsWith("??")).length;
  return untracked
    ? `${plural(untracked, "file")} untracked: try --all`
    : `${files} already staged: leave out --unstaged`;
}
