import { closeSync, fstatSync, openSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { makeVisible, plural, systemCode, VetdiffError } from "@vetdiff/core";
import { type Env, git, gitError, inputOf, recordsOf, textOf, tryGit } from "./runner.js";
import type { Workspace } from "./workspace.js";

// A blob that is missing spoils its own file only.
const WRITE_TREE = ["write-tree", "--missing-ok"];

/**
 * The index as a tree. A path in conflict is an error, or with `ours` it takes the version of the
 * current branch.
 */
export async function freezeIndex(workspace: Workspace, conflicts: "refuse" | "ours"): Promise<string> {
  const { context } = workspace;
  const env = copyIndex(workspace);
  const result = await tryGit(context, WRITE_TREE, { env });
  if (result.code === 0) return textOf(result.stdout);
  const stages = recordsOf(await git(context, ["ls-files", "--unmerged", "-z"], { env }));
  if (!stages.length) throw gitError(WRITE_TREE, result);
  const paths = [...new Set(stages.map((record) => record.slice(record.indexOf("\t") + 1)))];
  if (conflicts === "refuse") {
    const names = makeVisible(paths.slice(0, 3).join(", ")) + (paths.length > 3 ? ", …" : "");
    throw new VetdiffError(
      "UNMERGED_PATHS",
      `The index has ${plural(paths.length, "file")} in conflict: ${names}.`,
      {
        hint: "Resolve the conflicts and git add the files, or review them as they are on disk with --all.",
      },
    );
  }
  const ours = stages
    .filter((record) => /^\d+ \w+ 2\t/.test(record))
    .map((record) => record.replace(" 2\t", "\t"));
  const removals = paths.map((path) => `0 ${workspace.emptyTree}\t${path}`);
  return writeEntries(workspace, env, [...removals, ...ours]);
}

/** The files on disk as a tree, in git's converted form, and the paths that git could not read. */
export async function freezeDisk(
  workspace: Workspace,
  withUntracked: boolean,
): Promise<{ tree: string; unreadable: string[] }> {
  const { context } = workspace;
  const env = copyIndex(workspace);
  const add = ["add", withUntracked ? "--all" : "--update", "--sparse", "--ignore-errors"];
  const added = await tryGit(context, add, { env });
  if (added.code !== 0 && added.code !== 1) throw gitError(add, added);
  let unreadable: string[] = [];
  if (added.code === 1) {
    const others = withUntracked ? ["--others", "--exclude-standard"] : [];
    const left = recordsOf(await git(context, ["ls-files", "-z", "--modified", ...others], { env }));
    // A folder here is a nested repository with no commit, which git has no way to record.
    unreadable = [...new Set(left)].filter((path) => !path.endsWith("/"));
  }
  return { tree: textOf(await git(context, WRITE_TREE, { env })), unreadable };
}

/** Sets `mode id<tab>path` entries in a private index, where mode 0 removes one, and returns its tree. */
export async function writeEntries({ context }: Workspace, env: Env, entries: string[]): Promise<string> {
  const input = inputOf(entries);
  await git(context, ["update-index", "-z", "--index-info"], { env, input });
  return textOf(await git(context, WRITE_TREE, { env }));
}

/** Returns the variable that points git at the copy. */
export function copyIndex(workspace: Workspace): Env {
  const copy = workspace.newPath();
  let source: number | undefined;
  try {
    source = openSync(workspace.location.indexFile, "r");
    // Git reads again any file as new as the index. A later time would hide an edit of the same size.
    const seconds = Math.floor(fstatSync(source).mtimeMs / 1000);
    writeFileSync(copy, readFileSync(source));
    utimesSync(copy, seconds, seconds);
  } catch (error) {
    // There is no index before the first git add.
    if (source !== undefined || systemCode(error) !== "ENOENT") throw error;
  } finally {
    if (source !== undefined) closeSync(source);
  }
  return { GIT_INDEX_FILE: copy };
}
