import { chmodSync, lstatSync, mkdirSync, readdirSync } from "node:fs";
import { type Capture, decodeBytes } from "@vetdiff/core";
import { foldersAbove } from "@vetdiff/core/internal";
import { absolute, statAt } from "./work-tree.js";

type Permissions = Capture["permissions"];

// Every prompt of an agent waits for this walk.
const MAX_FOLDERS = 1000;

/** The folders whose permissions are not what the umask would give, from the root down. Each ends in `/`. */
export function findUnusualFolders(root: string, ignored: readonly string[]): Permissions {
  const [skipped, usual] = [new Set(ignored), 0o777 & ~process.umask()];
  const unusual: Permissions = [];
  const folders = [""];
  for (const folder of folders) {
    try {
      const bits = lstatSync(absolute(root, folder)).mode & 0o7777;
      if (folder !== "" && bits !== usual) unusual.push([folder, bits]);
      if (folders.length > MAX_FOLDERS) continue;
      for (const entry of readdirSync(absolute(root, folder), { withFileTypes: true, encoding: "buffer" })) {
        if (!entry.isDirectory() || folders.length > MAX_FOLDERS) continue;
        const name = decodeBytes(entry.name);
        if (name !== ".git" && !skipped.has(`${folder}${name}/`)) folders.push(`${folder}${name}/`);
      }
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

/** The permissions that the folders of these paths have now. */
export function folderPermissionsOf(root: string, paths: readonly string[]): Permissions {
  return foldersOf(paths).flatMap((folder): Permissions => {
    const stats = statAt(root, folder.slice(0, -1));
    return stats?.isDirectory() ? [[folder, Number(stats.mode & 0o7777n)]] : [];
  });
}

/** Makes the folders that a path lacks, with their known permissions, and always open to their owner. */
export function makeFolders(root: string, path: string, permissions: ReadonlyMap<string, number>): void {
  for (const folder of foldersOf([path])) {
    const [target, known] = [absolute(root, folder), permissions.get(folder)];
    const mode = known === undefined ? undefined : known | 0o700;
    const isNew = mkdirSync(target, { recursive: true, mode }) !== undefined;
    // The umask has taken bits away.
    if (isNew && mode !== undefined) chmodSync(target, mode);
  }
}
