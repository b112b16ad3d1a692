import { posix } from "node:path";
import type { Tree } from "@vetdiff/core";
import type { ListedFiles } from "./working-files.js";

/** A frozen tree as a source of settings and rules. */
export function treeFiles(tree: Tree): ListedFiles {
  return {
    read: (path) => tree.read(path),
    list: async (dir) =>
      (await tree.list()).map(({ path }) => path).filter((path) => posix.dirname(path) === dir),
  };
}
