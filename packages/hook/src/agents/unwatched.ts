import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { inRepository } from "@vetdiff/sdk/internal";
import { isInside } from "./folders.js";
import type { AgentRecord } from "./record.js";
import type { TreeReview } from "./review-turn.js";
import type { Visit } from "./visit.js";

const MAX_ENTRIES = 50_000;

/**
 * The places where the agent has been, that no review of this turn could see, and where files have changed since the
 * prompt: an ignored folder, an older worktree or another repository. With no snapshot of them nothing tells the
 * agent's edits from anybody else's, so they are only named.
 */
export async function findUnwatched(
  { options, roots }: Visit,
  record: AgentRecord,
  reviews: readonly TreeReview[],
): Promise<string[]> {
  const places = new Set<string>();
  for (const folder of record.folders ?? []) {
    const repository = await inRepository({ ...options, cwd: folder }, async (open) => open.repository).catch(
      () => null,
    );
    if (!repository?.root) continue;
    const holders = reviews.filter(({ root }) => isInside(root, folder));
    const isSeen = holders.some(
      ({ root, ignored }) => !ignored.some((path) => isInside(join(root, path), folder)),
    );
    if (isSeen) continue;
    if (holders.some(({ root }) => root === repository.root)) places.add(folder);
    else if (!roots.includes(repository.root)) places.add(repository.root);
  }
  const reviewed = new Set([...roots, ...reviews.map(({ root }) => root)]);
  return [...places].filter((place) => hasChanged(place, record.since, reviewed));
}

/** A folder that is too large to search, or that cannot be read, counts as changed. */
function hasChanged(folder: string, since: number, skipped: ReadonlySet<string>): boolean {
  const paths = [folder];
  try {
    for (const path of paths) {
      const stats = lstatSync(path);
      if (stats.ctimeMs >= since || paths.length > MAX_ENTRIES) return true;
      if (!stats.isDirectory()) continue;
      for (const name of readdirSync(path))
        if (name !== ".git" && name !== "node_modules" && !skipped.has(join(path, name)))
          paths.push(join(path, name));
    }
    return false;
  } catch {
    return true;
  }
}
