import { posix } from "node:path";
import { decodeSource, type FileDiff } from "@vetdiff/core";
import { hashOf, memoize, splitLines } from "@vetdiff/core/internal";
import type { Session } from "../session.js";
import { changedNames } from "./changed-names.js";

/** A line, by its hash, that the change took out of another file, and that named something this file changes. */
export type DroppedUse = [path: string, line: string];

const MAX_USES_A_NAME = 50;
const MAX_USES = 500;

/**
 * A rename passes because its callers change with it. If one of them is then left out of the commit, no diff
 * shows it, so the review of the renaming file must not stand.
 */
export function createDroppedUses(session: Session) {
  const { files, trees } = session.job.change;
  const linesIn = memoize(async (path: string) => {
    const bytes = await trees?.new.read(path).catch(() => null);
    return new Set(splitLines((bytes && decodeSource(bytes)) ?? "").map(digest));
  });
  const isThere = async ([path, line]: DroppedUse) => (await linesIn(path)).has(line);
  let index: Map<string, DroppedUse[]> | undefined;

  return {
    of: memoize(async (file: FileDiff): Promise<DroppedUse[]> => {
      if (!trees || files.length < 2) return [];
      const isGone = file.status === "deleted" || file.status === "renamed";
      const own = isGone ? wordsIn(posix.parse(file.oldPath).name) : [];
      const names = [...own, ...(await changedNames(session, file))];
      index ??= indexByWord(files);
      const uses = [...new Set(names.flatMap((name) => index?.get(name) ?? []))]
        .filter(([path]) => path !== file.oldPath)
        .slice(0, MAX_USES);
      const there = await Promise.all(uses.map(isThere));
      return uses.filter((_, at) => !there[at]);
    }),
    isBack: async (uses: readonly DroppedUse[]) => (await Promise.all(uses.map(isThere))).includes(true),
  };
}

function indexByWord(files: readonly FileDiff[]): Map<string, DroppedUse[]> {
  const index = new Map<string, DroppedUse[]>();
  for (const file of files) {
    for (const { kind, text } of file.hunks.flatMap(({ lines }) => lines)) {
      if (kind !== "removed") continue;
      let use: DroppedUse | undefined;
      for (const word of new Set(wordsIn(text))) {
        const uses = index.get(word) ?? [];
        if (uses.length >= MAX_USES_A_NAME) continue;
        use ??= [file.oldPath, digest(text)];
        index.set(word, [...uses, use]);
      }
    }
  }
  return index;
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
}

function digest(line: string): string {
  return hashOf(line.trim()).slice(0, 16);
}
