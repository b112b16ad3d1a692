import { GitTree } from "../tree.js";
import type { Base } from "./base.js";
import type { Shadow } from "./shadow.js";
import { type Edit, editTree } from "./trees.js";

/** The base's tree with these edits. Most were in the latest capture too, so only the rest are made. */
export async function layOver(shadow: Shadow, base: Base, edits: readonly Edit[]): Promise<string> {
  if (!base.latest || !base.overlay) return editTree(shadow, base.tree, edits);
  const earlier = new Map(base.overlay);
  const steps = edits.filter(([path, version]) => {
    const old = earlier.get(path);
    return !earlier.delete(path) || old?.blob !== version?.blob || old?.mode !== version?.mode;
  });
  const tree = new GitTree(shadow.objects, base.tree);
  const undone = [...earlier.keys()].map(async (path): Promise<Edit> => [path, await tree.entry(path)]);
  return editTree(shadow, base.latest, [...(await Promise.all(undone)), ...steps]);
}
