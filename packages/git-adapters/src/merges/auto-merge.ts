import { gitError, outputText, tryGit } from "../runner.js";
import type { Workspace } from "../workspace.js";

const COMMIT_FOOTER =
  "author vetdiff <vetdiff@invalid> 0 +0000\ncommitter vetdiff <vetdiff@invalid> 0 +0000\n\n";

/**
 * The tree that git makes of these commits with nobody's help. Whatever differs from it is the work of the person
 * who merged them: a resolved conflict, another edit, or one side's work left out.
 *
 * A conflict stays in the tree with both sides and its markers. Those are labelled with the ids of throwaway
 * commits, so a marker that was left in the real file differs from them, and shows as an added line.
 */
export async function autoMerge(workspace: Workspace, commits: readonly string[]): Promise<string> {
  const [first, ...others] = commits;
  if (!first) return workspace.emptyTree;
  let merged = await tempCommit(workspace, first, [first]);
  for (const other of others) {
    const tree = await mergeTree(workspace, merged, await tempCommit(workspace, other, [other]));
    merged = await tempCommit(workspace, tree, [merged, other]);
  }
  return treeOf(workspace, merged);
}

/** The tree that `head` would have if its work since `from` had been done on `onto`. Each is a commit or a tree. */
export async function replay(
  workspace: Workspace,
  { head, from, onto }: { head: string; from: string; onto: string },
): Promise<string> {
  // Commits of our own fix the merge's base, which git before 2.40 cannot be told.
  const base = await tempCommit(workspace, from, []);
  const ours = await tempCommit(workspace, onto, [base]);
  return mergeTree(workspace, ours, await tempCommit(workspace, head, [base]));
}

async function mergeTree({ context }: Workspace, ours: string, theirs: string): Promise<string> {
  const args = ["merge-tree", "--write-tree", "--allow-unrelated-histories", ours, theirs];
  const result = await tryGit(context, args, { config: ["merge.conflictStyle=merge"] });
  const tree = outputText(result.stdout).split("\n")[0];
  // Exit 1 with a tree means that there are conflicts.
  if (tree && (result.code === 0 || result.code === 1)) return tree;
  throw gitError(args, result);
}

async function tempCommit(
  workspace: Workspace,
  content: string,
  parents: readonly string[],
): Promise<string> {
  const headers = [`tree ${await treeOf(workspace, content)}`, ...parents.map((id) => `parent ${id}`)];
  return workspace.writeObject("commit", Buffer.from(`${headers.join("\n")}\n${COMMIT_FOOTER}`));
}

async function treeOf({ objects }: Workspace, id: string): Promise<string> {
  return (await objects.find(`${id}^{tree}`))?.id ?? id;
}
