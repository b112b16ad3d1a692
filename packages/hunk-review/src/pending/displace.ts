import { foldersAbove } from "@vetdiff/utils";

/**
 * A tree cannot hold a file and a folder of one name. Given the files that must stay in it, this makes a
 * function that names one which a new path would push out.
 */
export function displacedAmong(staying: readonly string[]): (path: string) => string | undefined {
  const files = new Set(staying);
  const inFolder = new Map(staying.flatMap((path) => foldersAbove(path).map((folder) => [folder, path])));
  return (path) =>
    inFolder.get(`${path}/`) ??
    foldersAbove(path)
      .map((folder) => folder.slice(0, -1))
      .find((name) => files.has(name));
}
