import { closeSync, fstatSync, openSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { makeVisible, systemCode, VetdiffError } from "@vetdiff/core";
import { plural } from "@vetdiff/utils";
import { revealHiddenEdits } from "./hidden-edits.js";
import { type Env, git, gitError, inputOf, recordsOf, textOf, tryGit } from "./runner.js";
import type { Workspace } from "./workspace.js";

// A blob that is missing spoils its own file only.
const WRITE_TREE = ["write-tree", "--missing-ok"];

/**
 * The index as a tree. A path in conflict is an error, or with `ours` it takes the version of the
 * current branch.
 */
export async function freezeIndex(workspace: Workspace, conflicts: "refuse" | "ours"): Promise<string> {
  const context = workspace.diskContext;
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

/** The files on disk as a tree, in git's converted form, and the paths that git could not read, with the reason. */
export async function freezeDisk(
  workspace: Workspace,
  withUntracked: boolean,
): Promise<{ tree: string; unreadable: Map<string, string> }> {
  const context = workspace.diskContext;
  const env = copyIndex(workspace);
  await revealHiddenEdits(context, env);
  let left = await addFiles(workspace, env, withUntracked);
  // A folder is a nested repository with no commit. Git takes it for a plain one once the index has a path in it.
  const entered = new Set<string>();
  for (;;) {
    const folders = left.filter((path) => path.endsWith("/") && !entered.has(path));
    if (!folders.length) break;
    for (const folder of folders) entered.add(folder);
    const empty = workspace.writeObject("blob", Buffer.alloc(0));
    await setEntries(
      workspace,
      env,
      folders.map((folder) => `100644 ${empty}\t${folder}.vetdiff-placeholder`),
    );
    left = await addFiles(workspace, env, withUntracked);
  }
  const unreadable = new Map(
    left.map((path) => [path.replace(/\/$/, ""), "git could not read it from the disk"]),
  );
  return { tree: textOf(await git(context, WRITE_TREE, { env })), unreadable };
}

/** Brings a private index up to date with the disk, and returns the paths that git left out. */
async function addFiles(
  { diskContext: context }: Workspace,
  env: Env,
  withUntracked: boolean,
): Promise<string[]> {
  const add = ["add", withUntracked ? "--all" : "--update", "--sparse", "--ignore-errors"];
  const added = await tryGit(context, add, { env });
  if (added.code === 0) return [];
  if (added.code !== 1) throw gitError(add, added);
  const others = withUntracked ? ["--others", "--exclude-standard"] : [];
  return [...new Set(recordsOf(await git(context, ["ls-files", "-z", "--modified", ...others], { env })))];
}

/** Sets `mode id<tab>path` entries in a private index, where mode 0 removes one, and returns its tree. */
export async function writeEntries(workspace: Workspace, env: Env, entries: string[]): Promise<string> {
  await setEntries(workspace, env, entries);
  return textOf(await git(workspace.diskContext, WRITE_TREE, { env }));
}

async function setEntries({ diskContext: context }: Workspace, env: Env, entries: string[]): Promise<void> {
  await git(context, ["update-index", "-z", "--index-info"], { env, input: inputOf(entries) });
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
