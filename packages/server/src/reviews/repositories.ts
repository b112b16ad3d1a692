import { basename, resolve } from "node:path";
import { createRedact, type ProjectOptions, withGitProject } from "@vetdiff/sdk";
import { hashOf } from "@vetdiff/utils";

export interface ServedRepository {
  /** Made from its path, so that a link outlives the server. */
  id: string;
  name: string;
  root: string;
}

/** Finds each folder's repository. One that is named twice is served once. */
export async function openRepositories(
  cwd: string,
  folders: readonly string[] | undefined,
  env: ProjectOptions["env"],
): Promise<ServedRepository[]> {
  const roots = new Set<string>();
  for (const folder of folders?.length ? folders : ["."]) {
    const where = { cwd: resolve(cwd, folder), env };
    roots.add(await withGitProject(where, async ({ root }) => root));
  }
  return [...roots].map((root) => ({ id: hashOf(root).slice(0, 12), name: basename(root), root }));
}

/** Redacted, as in a review. Null for a detached HEAD, and for a repository that cannot be read just now. */
export function currentBranch(where: ProjectOptions): Promise<string | null> {
  return withGitProject(where, async ({ repository }) => {
    const { branch } = await repository.change({ kind: "staged" }, { select: () => false });
    return branch && createRedact()(branch, "");
  }).catch(() => null);
}
