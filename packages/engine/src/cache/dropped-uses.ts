import { posix } from "node:path";
import { decodeSource, type FileDiff, hashOf, memoize, numberLines, splitLines } from "@vetdiff/core";
import { outlineOf } from "@vetdiff/syntax";
import type { Session } from "../session.js";

/** A line, by its hash, that the change took out of another file, and that named something this file changes. */
export type DroppedUse = [path: string, line: string];

const MAX_USES_A_NAME = 50;
const MAX_USES = 500;

/**
 * A rename passes because its callers change with it. If one of them is then left out of the commit, no diff
 * shows it, so the review of the renaming file must not stand.
 */
export function createDroppedUses({ job, reader }: Session) {
  const { files, trees } = job.change;
  const linesIn = memoize(async (path: string) => {
    const bytes = await trees?.new.read(path).catch(() => null);
    return new Set(splitLines((bytes && decodeSource(bytes)) ?? "").map(digest));
  });
  const isThere = async ([path, line]: DroppedUse) => (await linesIn(path)).has(line);
  let index: Map<string, DroppedUse[]> | undefined;

  async function changedNames(file: FileDiff): Promise<string[]> {
    const isGone = file.status === "deleted" || file.status === "renamed";
    const own = isGone ? wordsIn(posix.parse(file.oldPath).name) : [];
    const removed = removedLines(file).map((line) => line.old ?? 0);
    const text = removed.length > 0 ? await reader.text(file, "old") : null;
    if (text === null) return own;
    const inPlace = file.status === "modified" && (await namesAroundEdits(file));
    if (inPlace) return inPlace;
    const { definitions } = outlineOf(await job.syntax.read(file.oldPath, text));
    const changed = definitions.filter(({ line, endLine }) =>
      removed.some((at) => at >= line && at <= endLine),
    );
    return [...own, ...changed.map(({ name }) => name)];
  }

  /** The new side is parsed already, and tells the same where every removed line stood deep in a function. */
  async function namesAroundEdits(file: FileDiff): Promise<string[] | null> {
    const source = await job.syntax.read(file.path, (await reader.text(file, "new")) ?? "");
    const { definitions } = outlineOf(source);
    const names = new Set<string>();
    for (const hunk of file.hunks) {
      let above = hunk.newStart - (hunk.newLines === 0 ? 0 : 1);
      for (const line of numberLines(hunk)) {
        above = line.new ?? above;
        if (line.kind !== "removed") continue;
        const around = definitions.filter(({ nameLine, endLine }) => nameLine <= above && above < endLine);
        const inner = around.at(-1);
        if (inner?.kind !== "function" && inner?.kind !== "method") return null;
        const depth = line.text.search(/\S/);
        if (depth >= 0 && depth <= (source.lines[inner.nameLine - 1] ?? "").search(/\S/)) return null;
        for (const { name } of around) names.add(name);
      }
    }
    return [...names];
  }

  return {
    of: memoize(async (file: FileDiff): Promise<DroppedUse[]> => {
      if (!trees || files.length < 2) return [];
      const names = await changedNames(file);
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
    for (const { text } of removedLines(file)) {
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

function removedLines({ hunks }: FileDiff) {
  return hunks.flatMap(numberLines).filter(({ kind }) => kind === "removed");
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
}

function digest(line: string): string {
  return hashOf(line.trim()).slice(0, 16);
}
