import { type GitContext, git, inputOf, recordsOf } from "../runner.js";

const ARGS = ["check-ignore", "--stdin", "-z", "--no-index"];

/** The paths that an ignore rule matches, itself or by a folder above it, tracked or not. A folder may end in `/`. */
export async function checkIgnore(context: GitContext, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  // The "./" keeps a leading colon from being read as pathspec magic.
  const nameOf = (path: string) => `./${path.replace(/\/$/, "")}`;
  const options = { env: { GIT_FLUSH: "0" }, input: inputOf(paths.map(nameOf)), allowExit1: true };
  const ignored = new Set(recordsOf(await git(context, ARGS, options)));
  return paths.filter((path) => ignored.has(nameOf(path)));
}
