import type { FileDiff } from "@vetdiff/core";
import { memoize } from "@vetdiff/utils";
import type { ObjectStore } from "../objects.js";
import { type Repos, withShadowObjects } from "../snapshots/repos.js";
import { GitTree } from "../tree.js";
import { inWorkspace } from "../workspace.js";
import { ContentTree } from "./content-tree.js";
import { encrypts, filtersInTree, isConfigured } from "./filters.js";
import { lfsFolderOf } from "./lfs.js";
import { LfsAllowance } from "./lfs-allowance.js";
import { ENCRYPTED } from "./real-content.js";
import { resolveStandIns } from "./stand-ins.js";

const NEWLY_ENCRYPTED =
  "this turn marks it as encrypted, so it is not read: if that is meant, accept the change to .gitattributes";

/**
 * A snapshot holds files as they are on disk, before any filter: the plaintext of an encrypted file, and all of
 * a file in LFS. This marks the files of a turn that must not be sent. It returns the rest, and trees that withhold
 * plaintext. The attributes from before the turn decide, so that an agent cannot hide a file by writing one.
 */
export async function applyFilters(
  repos: Repos,
  store: ObjectStore,
  ids: { old: string; new: string },
  files: readonly FileDiff[],
): Promise<{ toDiff: FileDiff[]; old: ContentTree; new: ContentTree }> {
  const [oldTree, newTree] = [new GitTree(store.objects, ids.old), new GitTree(store.objects, ids.new)];
  const entries = await Promise.all([oldTree.list(), newTree.list()]);
  const paths = [...new Set(entries.flat().map(({ path }) => path))];
  // The user's repository is asked, since the shadow turns every filter off.
  const [before, after] = await inWorkspace(repos.location, withShadowObjects(repos), (workspace) =>
    Promise.all([filtersInTree(workspace, oldTree, paths), filtersInTree(workspace, newTree, paths)]),
  );
  const encrypted = new Set(paths.filter((path) => encrypts(before.get(path))));
  // An attribute that the turn added may guard a new secret, or hide code. So the file is neither sent nor passed.
  const newlyEncrypted = new Set<string>();
  for (const [path, filter] of after) {
    if (encrypts(filter) && !encrypted.has(path) && (await isConfigured(repos.user, filter, path)))
      newlyEncrypted.add(path);
  }

  const allowance = new LfsAllowance();
  for (const file of files) {
    if (encrypted.has(file.path) || encrypted.has(file.oldPath)) {
      file.leftOut = ENCRYPTED;
      // A file that was moved out of an encrypted folder still holds the same secrets.
      encrypted.add(file.path);
    } else if (newlyEncrypted.has(file.path)) file.unreadable = NEWLY_ENCRYPTED;
    else if (before.get(file.path) === "lfs" && !file.binary) {
      const blob = file.newBlob ?? file.oldBlob;
      if (blob && !file.unreadable) allowance.admit(file, await store.objects.read(blob));
      else file.leftOut = "stored in Git LFS, and too large to record";
    }
  }

  // The disk holds pointers and ciphertext too, before `git lfs pull` and `git-crypt unlock`.
  const lfs = memoize<void, Promise<string[]>>(async () => [await lfsFolderOf(repos.user, repos.location)]);
  const readable = files.filter((file) => !file.leftOut && !file.unreadable && !file.binary);
  const decrypted = new Set([...encrypted, ...newlyEncrypted]);
  return {
    toDiff: await resolveStandIns(store, readable, lfs),
    old: new ContentTree(store.objects, ids.old, lfs, decrypted),
    new: new ContentTree(store.objects, ids.new, lfs, decrypted),
  };
}
