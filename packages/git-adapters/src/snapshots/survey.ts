import { FOLDER, GitTree } from "../tree.js";
import { type Disk, type Sighting, unseen } from "./disk.js";
import type { Rules } from "./rules.js";
import type { Site } from "./site.js";
import { compareTrees } from "./trees.js";

export interface Survey {
  /** The files and symlinks to record. */
  wanted: Map<string, Sighting>;
  ignored: string[];
  kept: string[];
}

interface Sources {
  site: Site;
  disk: Disk;
  rules: Rules;
  keep: string | undefined;
  latest: string | null;
}

/** Decides what becomes of each path, going down into folders one level at a time. */
export async function survey(sources: Sources, paths: readonly string[]): Promise<Survey> {
  const { site, disk, rules } = sources;
  const keep = sources.keep ? new GitTree(site.shadow.objects, sources.keep) : null;
  const { gitDir, commonDir } = site.location;
  const gitDirs = [gitDir, commonDir]
    .filter((dir) => dir.startsWith(`${site.root}/`))
    .map((dir) => dir.slice(site.root.length + 1));
  const found: Survey = { wanted: new Map(), ignored: [], kept: [] };
  for (let level = [...new Set(paths)]; level.length; ) {
    const present = new Map<string, Sighting>();
    for (const path of level) {
      const seen = disk.look(path);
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
        if (seen.kind === "denied") await noteClosed(sources, path, found);
        else found.wanted.set(path, seen);
        continue;
      }
      const inside = disk.list(path);
      if (inside) next.push(inside);
      else await noteClosed(sources, path, found, true);
    }
    level = next.flat();
  }
  return found;
}

/**
 * For a path that we may not look into. The files known to be in it must not seem deleted now, nor the
 * others seem new once it opens, so the first are recorded without content and the folder counts as ignored.
 */
async function noteClosed(sources: Sources, path: string, found: Survey, isFolder = false): Promise<void> {
  const { shadow } = sources.site;
  const known = [await sources.rules.trackedBelow(path)];
  for (const tree of [sources.keep, sources.latest]) {
    const entry = tree && (await shadow.has(tree)) && (await new GitTree(shadow.objects, tree).find(path));
    if (entry && entry.mode === FOLDER)
      known.push((await compareTrees(shadow, null, entry.id, `${path}/`)).map((file) => file.path));
  }
  const files = known.flat();
  if (isFolder || files.length) found.ignored.push(`${path}/`);
  else files.push(path);
  for (const file of files) found.wanted.set(file, unseen("denied"));
}
