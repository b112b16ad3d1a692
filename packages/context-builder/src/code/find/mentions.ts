import type { SearchHit } from "@vetdiff/core";
import type { TreeReader } from "../tree-reader.js";
import { indexOfWord, wordsIn } from "./names.js";

const MAX_TEXTS = 400;
const MAX_HITS = 100_000;
const MAX_PER_FILE = 300;

export type Mentions = ReturnType<typeof createMentions>;

/** Where words stand in a tree. A search reads all of it, so questions are saved up and asked together. */
export function createMentions(reader: TreeReader) {
  const known = new Map<string, SearchHit[]>();
  const wanted = new Set<string>();
  return {
    /** Empty until the next `search`, which will look for it. */
    of(text: string): readonly SearchHit[] {
      if (!known.has(text) && wanted.size < MAX_TEXTS) wanted.add(text);
      return known.get(text) ?? [];
    },
    async search(extensions: readonly string[]): Promise<void> {
      const found = new Map([...wanted].map((text): [string, SearchHit[]] => [text, []]));
      wanted.clear();
      if (found.size === 0 || extensions.length === 0) return;
      const texts = [...found.keys()];
      const phrases = texts.filter((text) => wordsIn(text)[0] !== text);
      const { hits } = await reader.search(texts, { words: true, extensions, maxPerFile: MAX_PER_FILE });
      for (const hit of hits.slice(0, MAX_HITS)) {
        for (const word of new Set(wordsIn(hit.text))) found.get(word)?.push(hit);
        for (const phrase of phrases) if (indexOfWord(hit.text, phrase) >= 0) found.get(phrase)?.push(hit);
      }
      for (const [text, each] of found) known.set(text, each);
    },
  };
}
