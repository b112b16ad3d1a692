import { hash } from "node:crypto";
import type { Side, Tree } from "@vetdiff/core";
import { hashOf } from "@vetdiff/core/internal";

type Trees = Record<Side, Tree>;

/** One question to a tree, with a hash of its answer. A search or a listing depends on the whole tree. */
export type Read = [side: Side, call: "read" | "sizes" | "tree", paths: string[], hash: string];

/** The same trees, noting what is asked of them. */
export function watchTrees(trees: Trees): { trees: Trees; reads(): Promise<Read[]> } {
  const asked = new Map<string, () => Promise<Read>>();
  const watch = (side: Side): Tree => {
    const tree = trees[side];
    const note = <T>(call: Read[1], paths: readonly string[], result: Promise<T>) => {
      const read = async (): Promise<Read> => [
        side,
        call,
        [...paths],
        hashOfAnswer(tree, call, await result),
      ];
      asked.set([side, call, ...paths].join("\0"), read);
      return result;
    };
    return {
      id: tree.id,
      read: (path) => note("read", [path], tree.read(path)),
      sizes: (paths) => note("sizes", paths, tree.sizes(paths)),
      list: () => note("tree", [], tree.list()),
      search: (...args) => note("tree", [], tree.search(...args)),
    };
  };
  return {
    trees: { old: watch("old"), new: watch("new") },
    reads: () => Promise.all([...asked.values()].map((read) => read())),
  };
}

/** Whether these trees would give each of those answers again. */
export async function readsTheSame(trees: Trees, reads: readonly Read[]): Promise<boolean> {
  const same = reads.map(async ([side, call, paths, hash]) => {
    const tree = trees[side];
    const answer =
      call === "tree" ? null : await (call === "read" ? tree.read(paths[0] ?? "") : tree.sizes(paths));
    return hashOfAnswer(tree, call, answer) === hash;
  });
  return !(await Promise.all(same).catch(() => [false])).includes(false);
}

function hashOfAnswer(tree: Tree, call: Read[1], answer: unknown): string {
  if (call === "tree") return tree.id;
  return answer instanceof Uint8Array ? hash("sha256", answer) : hashOf(answer);
}
