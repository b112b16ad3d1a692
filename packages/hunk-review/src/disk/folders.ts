import { chmodSync, lchownSync, lstatSync, mkdirSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { foldersAbove } from "@vetdiff/utils";
import {
  accessOf,
  type ChooseAccess,
  type Permissions,
  permissionsEntry,
  setOwner,
  usualAccess,
} from "./permissions.js";
import { absolute, listFolder, statAt } from "./work-tree.js";

/** The folders whose mode is not what the umask would give, or whose owner is not the root folder's. */
export function findUnusualFolders(root: string, ignored: readonly string[]): Permissions {
  const skipped = new Set(ignored);
  const usual = usualAccess(root, true);
  const unusual: Permissions = [];
  const folders = [""];
  for (const folder of folders) {
    try {
      const { bits, owner } = accessOf(lstatSync(absolute(root, folder)));
      if (owner.join() !== usual.owner.join()) unusual.push([folder, bits, owner]);
      else if (folder !== "" && bits !== usual.bits) unusual.push([folder, bits]);
      for (const path of listFolder(root, folder))
        if (path.endsWith("/") && path !== `${folder}.git/` && !skipped.has(path)) folders.push(path);
    } catch {
      // It has gone, or is not ours to read, so no file of it is recorded either.
    }
  }
  return unusual;
}

/** The folders that hold these paths, each once, without the root. */
export function foldersOf(paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap((path) => foldersAbove(path).slice(1)))];
}

/** The modes and owners that the folders of these paths have now. */
export function folderPermissionsOf(root: string, paths: readonly string[]): Permissions {
  return foldersOf(paths).flatMap((folder): Permissions => {
    const stats = statAt(root, folder.slice(0, -1));
    return stats?.isDirectory() ? [permissionsEntry(folder, stats)] : [];
  });
}

/** Makes the folders that a path lacks, and gives each folder above it the mode and owner that are chosen for it. */
export function makeFolders(root: string, path: string, chooseAccess: ChooseAccess): void {
  // Anyone but root must be able to write to a folder, or its files could not be put back.
  const needed = process.geteuid?.() === 0 ? 0 : 0o700;
  for (const folder of foldersOf([path])) {
    const target = absolute(root, folder.slice(0, -1));
    const present = statAt(root, folder.slice(0, -1));
    const chosen = chooseAccess(folder, true, present);
    if (present && isDeepStrictEqual(chosen, accessOf(present))) continue;
    mkdirSync(target, { recursive: true, mode: 0o700 });
    setOwner((uid, gid) => lchownSync(target, uid, gid), chosen.owner);
    chmodSync(target, chosen.bits | needed);
  }
}
