import type { FileDiff, SearchHit } from "@vetdiff/core";
import { memoize } from "@vetdiff/utils";
import { type Family, familyOf, type Module, type Project } from "../modules/project.js";

export type Mentions = Awaited<ReturnType<typeof searchFor>>;

export interface SearchTerm {
  word: string;
  family: Family;
  file: FileDiff;
}

const MAX_WORDS = 800;
const MAX_PARSED = 150;
const COMMENT = /^\s*(?:\/\/|\/\*|\*\s|#\s(?!\s*(?:include|define)))/;

/** One search of the new tree for all the words, and a bounded number of the files that hold them. */
export async function searchFor(project: Project, wanted: readonly SearchTerm[]) {
  const limit = (file: FileDiff) =>
    project.change.limited(file, "not every use of what it removes was checked");
  const words = new Set<string>();
  for (const { word, file } of wanted) {
    if (words.size < MAX_WORDS) words.add(word);
    if (!words.has(word)) limit(file);
  }
  const families = wanted.map(({ family }) => family);
  const { hits, complete } =
    words.size > 0
      ? await project.search([...words], families, { unparsed: true })
      : { hits: [], complete: true };
  if (!complete) for (const { file } of wanted) limit(file);
  // Indexed by the first run of word characters in each wanted word.
  const startOf = (word: string) => /\w+/.exec(word)?.[0] ?? word;
  const byStart = new Map([...words].map((word) => [startOf(word), [] as SearchHit[]]));
  for (const hit of hits)
    if (!COMMENT.test(hit.text))
      for (const word of new Set(hit.text.match(/\w+/g))) byStart.get(word)?.push(hit);
  const family = memoize(familyOf);
  const parsed = new Set<string>();
  return {
    limit,
    /** Whether the hits for a word are all that there are. */
    knows: (word: string) => complete && words.has(word),
    of: (word: string, among: Family) =>
      (byStart.get(startOf(word)) ?? []).filter(
        ({ path, text }) => family(path) === among && text.includes(word),
      ),
    /** Null when it cannot be parsed, or too many files have been. */
    async open(path: string, changedFile: FileDiff): Promise<Module | null> {
      if (!project.diffs.has(path) && parsed.size < MAX_PARSED) parsed.add(path);
      const module = project.diffs.has(path) || parsed.has(path) ? await project.module("new", path) : null;
      if (!module) limit(changedFile);
      return module;
    },
  };
}

/** The files of some hits, those that share the most folders with `path` first. */
export function nearestFirst(hits: readonly SearchHit[], path: string): string[] {
  const shared = memoize((other: string) => {
    let length = 0;
    while (length < path.length && path[length] === other[length]) length++;
    return other === path ? Number.MAX_SAFE_INTEGER : path.lastIndexOf("/", length - 1);
  });
  return [...new Set(hits.map((hit) => hit.path))].sort((a, b) => shared(b) - shared(a));
}
