import { type Change, type FileDiff, parseDiff, type ReviewCache, type Tree } from "@vetdiff/core";
import type { Files } from "@vetdiff/testkit";
import { escapeRegExp, hashOf, splitLines } from "@vetdiff/utils";
import { createTwoFilesPatch } from "diff";

type Contents = ReadonlyMap<string, Buffer>;

/** A project in memory: its committed files, its staged ones, and the cache of its reviews. */
export function createProject(files: Files = {}) {
  let staged = withFiles(new Map(), files);
  let committed = staged;
  const stored = new Map<string, string>();
  const cache: ReviewCache = {
    get: async (key) => JSON.parse(stored.get(key) ?? "null"),
    set: async (key, value) => void stored.set(key, JSON.stringify(value)),
  };
  return {
    cache,
    stage(more: Files) {
      staged = withFiles(staged, more);
      return this;
    },
    commit(more: Files = {}) {
      staged = withFiles(staged, more);
      committed = staged;
    },
    change: (): Change => ({
      kind: "staged",
      label: "staged changes",
      files: [...new Set([...committed.keys(), ...staged.keys()])]
        .sort()
        .flatMap((path) => diffOf(path, committed.get(path), staged.get(path))),
      trees: { old: treeOf(committed), new: treeOf(staged) },
      branch: "main",
      commit: null,
      messages: [],
    }),
  };
}

function withFiles(contents: Contents, files: Files): Contents {
  const result = new Map(contents);
  for (const [path, content] of Object.entries(files)) {
    if (content === null) result.delete(path);
    else result.set(path, Buffer.from(content));
  }
  return result;
}

function diffOf(path: string, before?: Buffer, after?: Buffer): FileDiff[] {
  if (before && after?.equals(before)) return [];
  const binary = Boolean(before?.includes(0) || after?.includes(0));
  const patch = createTwoFilesPatch("a/f", "b/f", `${before ?? ""}`, `${after ?? ""}`, "", "", {
    context: 3,
  });
  const hunks = binary ? [] : parseDiff(patch.slice(patch.indexOf("--- "))).flatMap((file) => file.hunks);
  const status = !before ? "added" : !after ? "deleted" : "modified";
  const [oldMode, newMode] = [before, after].map((content) => (content ? "100644" : null));
  return [{ path, oldPath: path, status, oldMode, newMode, oldBlob: null, newBlob: null, binary, hunks }];
}

function treeOf(contents: Contents): Tree {
  const paths = [...contents.keys()].sort();
  const entries = paths.map((path) => ({ path, mode: "100644", blob: hashOf(`${contents.get(path)}`) }));
  return {
    id: hashOf(entries),
    list: async () => entries,
    read: async (path) => contents.get(path) ?? null,
    sizes: async (some) => some.map((path) => contents.get(path)?.length ?? null),
    async search(texts, { words, extensions, folder = "", maxPerFile } = {}) {
      const anyText = `(?:${texts.map(escapeRegExp).join("|") || "(?!)"})`;
      const pattern = new RegExp(words ? `(?<!\\w)${anyText}(?!\\w)` : anyText);
      const hits = paths
        .filter(
          (path) => path.startsWith(folder) && (extensions?.some((end) => path.endsWith(`.${end}`)) ?? true),
        )
        .flatMap((path) =>
          splitLines(`${contents.get(path)}`)
            .flatMap((text, at) =>
              pattern.test(text) ? [{ path, line: at + 1, text: text.slice(0, 500) }] : [],
            )
            .slice(0, maxPerFile),
        );
      return { hits, complete: true };
    },
  };
}
