import type { Head } from "@vetdiff/core";
import { readReflog } from "../refs.js";
import { type GitContext, gitError, outputText, tryGit } from "../runner.js";

const MAX_ENTRIES = 1000;
const COMMIT = /^commit(?: \((?:amend|initial)\))?:/;
const MOVES = /\b(pull|rebase|reset|merge|checkout|cherry-pick|revert)\b/;
const UNKNOWN = "in a way that the reflog does not explain";

export async function readHead(user: GitContext): Promise<Head> {
  const args = ["rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--"];
  const found = await tryGit(user, args);
  const branchOf = (ref = "") => (ref.startsWith("refs/") ? ref.replace(/^refs\/heads\//, "") : null);
  if (found.code === 0) {
    const [commit = null, ref] = outputText(found.stdout).split("\n");
    return { commit, branch: branchOf(ref) };
  }
  const unborn = await tryGit(user, ["symbolic-ref", "-q", "HEAD"]);
  if (unborn.code !== 0) throw gitError(args, found);
  return { commit: null, branch: branchOf(outputText(unborn.stdout)) };
}

export async function movedSince(user: GitContext, then: Head): Promise<string | null> {
  const now = await readHead(user);
  if (now.branch !== then.branch) return `from ${nameOf(then)} to ${nameOf(now)}`;
  if (now.commit === then.commit) return null;
  const ref = now.branch === null ? "HEAD" : `refs/heads/${now.branch}`;
  const entries = await readReflog(user, `--max-count=${MAX_ENTRIES}`, ref);
  if (entries[0]?.commit !== now.commit) return UNKNOWN;
  for (const [at, { commit, action }] of entries.entries()) {
    if (commit === then.commit) return null;
    if (then.commit === null && action.startsWith("commit (initial):")) return null;
    // A stash, for one, leaves an entry without moving anything.
    if (COMMIT.test(action) || commit === entries[at + 1]?.commit) continue;
    const move = MOVES.exec(action.split(":")[0] ?? "")?.[1];
    return move ? `by a ${move}` : UNKNOWN;
  }
  return UNKNOWN;
}

function nameOf({ branch, commit }: Head): string {
  return branch ?? commit?.slice(0, 7) ?? "nothing";
}
