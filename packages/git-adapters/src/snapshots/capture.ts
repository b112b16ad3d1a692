import { rmSync } from "node:fs";
import { setImmediate as pause } from "node:timers/promises";
import { type Capture, throwIfAborted, VetdiffError } from "@vetdiff/core";
import { type Base, emptyBase, indexPath, readBase, type Usual } from "./base.js";
import { Disk, type Sighting, unrecorded } from "./disk.js";
import { namesIn } from "./files.js";
import { indexable, isWorthIndexing, type Progress, reindex } from "./reindex.js";
import { Rules } from "./rules.js";
import type { Site } from "./site.js";
import { survey } from "./survey.js";
import { findSuspects } from "./suspects.js";
import { type Edit, editTree } from "./trees.js";

const FILES_BETWEEN_PAUSES = 500;

/**
 * Git says where the disk may differ from the base, and only those paths are looked at. A few files are
 * read here and laid over the base's tree. Many are left to git, and make a new base.
 */
export async function capture(
  site: Site,
  { keep, onProgress }: { keep?: string; onProgress?: Progress } = {},
): Promise<Capture> {
  const { shadow } = site;
  const disk = new Disk(site.root);
  const stored = readBase(shadow);
  const before = JSON.stringify(stored);
  const usual = { umask: process.umask(), owner: disk.look("").owner.join() };
  const { base, stale, found } = await findChanges(site, disk, stored, usual, keep);
  const { wanted } = found;
  const gone = stale.filter((path) => !wanted.has(path));
  const staleSet = new Set(stale);
  const permissions = base.permissions
    .filter(([path]) => !staleSet.has(path))
    .concat([...wanted].flatMap(([path, seen]) => unusualPermissions(path, seen, usual)));

  const files = indexable(disk, wanted);
  const indexed = isWorthIndexing(files, gone.length)
    ? await reindex(site, base, { stale, files, onProgress })
    : null;
  let toRead = [...wanted.keys()];
  if (indexed) {
    const { moved, ...fields } = indexed;
    const inIndex = permissions.filter(([path]) => files.has(path) || !wanted.has(path));
    Object.assign(base, fields, { matched: null, permissions: inIndex });
    toRead = toRead.filter((path) => !files.has(path)).concat(moved);
  }
  const edits: Edit[] = indexed ? [] : gone.map((path) => [path, null]);
  for (const [at, path] of toRead.entries()) {
    if (at && at % FILES_BETWEEN_PAUSES === 0) {
      if (!indexed) onProgress?.(at, wanted.size);
      await pause();
      throwIfAborted(site.user.signal);
    }
    const seen = wanted.get(path);
    edits.push([path, seen?.kind === "denied" ? unrecorded(shadow, path, seen) : disk.record(shadow, path)]);
  }
  base.latest = await editTree(shadow, base.tree, edits);
  base.overlay = edits;
  if (JSON.stringify(base) !== before) shadow.writeCache("base.json", base);
  for (const name of namesIn(shadow.path("indexes")))
    if (name !== base.index) rmSync(indexPath(shadow, name), { force: true });
  if (wanted.size) onProgress?.(indexed ? files.size : wanted.size, indexed ? files.size : wanted.size);
  permissions.sort(([a], [b]) => (a < b ? -1 : 1));
  return { tree: base.latest, ignored: found.ignored.sort(), kept: found.kept.sort(), permissions };
}

/** The base to build on, its paths that are not to be trusted, and what is on the disk beyond the rest. */
async function findChanges(
  site: Site,
  disk: Disk,
  stored: Base | null,
  usual: Usual,
  keep: string | undefined,
) {
  const { shadow } = site;
  const latest = stored?.latest ?? null;
  const [suspects, hasTrees] = await Promise.all([
    stored?.umask === usual.umask && stored.owner === usual.owner ? findSuspects(site, stored, disk) : null,
    stored && Promise.all([shadow.has(stored.tree), shadow.has(latest ?? stored.tree)]),
    // Throws if the tree to keep has been lost.
    keep === undefined ? null : shadow.objects.read(keep),
  ]);
  const sources = { site, disk, rules: new Rules(site.user, disk), keep, latest };
  if (stored && suspects && hasTrees?.every(Boolean)) {
    const found = await survey(sources, [...suspects.indexed, ...suspects.others]);
    return { base: { ...stored, matched: suspects.matched }, stale: suspects.indexed, found };
  }
  const top = disk.list("");
  if (top) return { base: emptyBase(shadow, usual, latest), stale: [], found: await survey(sources, top) };
  throw new VetdiffError("PERMISSION_DENIED", `The folder ${site.root} cannot be read.`, {
    hint: "Check who owns it, and that you may read it.",
  });
}

function unusualPermissions(
  path: string,
  { kind, bits, owner }: Sighting,
  usual: Usual,
): Capture["permissions"] {
  if (kind !== "file" && kind !== "symlink") return [];
  if (owner.join() !== usual.owner) return [[path, kind === "file" ? bits : null, owner]];
  const usualBits = (bits & 0o100 ? 0o777 : 0o666) & ~usual.umask;
  return kind === "file" && bits !== usualBits ? [[path, bits]] : [];
}
