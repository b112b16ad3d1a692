import { FOLDER, GitTree } from "../tree.js";
import { type Disk, emptyStat, type PathStat } from "./disk.js";
import type { IgnoreRules } from "./ignore-rules.js";
import type { Repos } from "./repos.js";
import { compareTrees } from "./trees.js";

export interface Classified {
  /** The files and symlinks to record. */
  wanted: Map<string, PathStat>;
  ignored: string[];
  /** The ignored files that are recorded anyway, because the tree to keep has them. */
  kept: string[];
}

interface Sources {
  repos: Repos;
  disk: Disk;
  rules: IgnoreRules;
  keep: string | undefined;
  latest: string | null;
}

/** Sorts paths into those to record and those to ignore, going down into folders one level at a time. */
export async function classify(sources: Sources, paths: readonly string[]): Promise<Classified> {
  const { repos, disk, rules } = sources;
  const keep = sources.keep ? new GitTree(repos.shadow.objects, sources.keep) : null;
  const { gitDir, commonDir } = repos.location;
  const gitDirs = [gitDir, commonDir]
    .filter((dir) => dir.startsWith(`${repos.root}/`))
    .map((dir) => dir.slice(repos.root.length + 1));
  const found: Classified = { wanted: new Map(), ignored: [], kept: [] };
  for (let level = [...new Set(paths)]; level.length; ) {
    const present = new Map<string, PathStat>();
    for (const path of level) {
      const seen = disk.stat(path);
      if (seen.kind !== "absent" && seen.kind !== "other" && !gitDirs.includes(path)) present.set(path, seen);
    }
    const matched = await rules.ignoredAmong([...present.keys()]);
    const next: string[][] = [];
    for (const [path, seen] of present) {
      const isFolder = seen.kind === "folder";
      if (matched.has(path) && !(await rules.isTracked(path))) {
        const held = await keep?.find(path);
        const isKept = held && (held.mode === FOLDER) === isFolder;
        if (!isKept && !(isFolder && (await rules.trackedBelow(path)).length)) {
          found.ignored.push(isFolder ? `${path}/` : path);
          continue;
        }
        if (!isFolder) found.kept.push(path);
      }
      if (!isFolder) {
        if (seen.kind === "denied") await noteUnreadable(sources, path, found);
        else found.wanted.set(path, seen);
        continue;
      }
      const inside = disk.list(path);
      if (inside) next.push(inside);
      else await noteUnreadable(sources, path, found, true);
    }
    level = next.flat();
  }
  return found;
}

/**
 * Handles a path that we have no permission to read. Its known files are recorded without content, so that they do
 * not look deleted. The folder counts as ignored, so that its other files do not look new once it can be read.
 */
async function noteUnreadable(
  sources: Sources,
  path: string,
  found: Classified,
  isFolder = false,
): Promise<void> {
  const { shadow } = sources.repos;
  const known = [await sources.rules.trackedBelow(path)];
  for (const tree of [sources.keep, sources.latest]) {
    const entry = tree && (await shadow.has(tree)) && (await new GitTree(shadow.objects, tree).find(path));
    if (entry && entry.mode === FOLDER)
      known.push((await compareTrees(shadow, null, entry.id, `${path}/`)).map((file) => file.path));
  }
  const files = known.flat();
  if (isFolder || files.length) found.ignored.push(`${path}/`);
  else files.push(path);
  for (const file of files) found.wanted.set(file, emptyStat("denied"));
}
