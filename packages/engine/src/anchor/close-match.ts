import { linesAt, type Place, type Source } from "./source.js";

const MIN_LIKENESS = 2 / 3;
// A shorter quote stands inside too many lines, so it must be most of its line as well.
const MIN_WORDS_FOR_PART_OF_LINE = 4;
const MAX_LINES = 40;

/**
 * Finds a quote that a model got slightly wrong, by the share of its words that some lines hold:
 * `SELECT id FROM users` has three words in four of `SELECT id FROM u`. The candidates are the changed lines and
 * those at the model's `line`. It gives the closest ones, and those at `line` if they are close enough.
 */
export function closeMatches(source: Source, quote: string, line: number | null): Place[] {
  const wanted = wordsIn(quote);
  if (wanted.size < 2) return [];
  const length = Math.min(MAX_LINES, quote.trim().split("\n").length, source.lines.length);
  const isNamed = (place: Place) => source.lines[place.first]?.number === line;
  const wordsByLine: Set<string>[] = [];

  function likenessOf(place: Place): number {
    const held = new Set<string>();
    for (const [offset, { text }] of linesAt(place).entries()) {
      const words = wordsByLine[place.first + offset] ?? wordsIn(text);
      wordsByLine[place.first + offset] = words;
      for (const word of words) held.add(word);
    }
    const shared = [...held].filter((word) => wanted.has(word)).length;
    return shared / Math.max(wanted.size, wanted.size < MIN_WORDS_FOR_PART_OF_LINE ? held.size : 0);
  }

  const close = source.lines
    .slice(0, source.lines.length - length + 1)
    .map((_, first): Place => ({ source, first, last: first + length - 1 }))
    .filter(
      (place) => linesAt(place).some(({ changed }) => changed) || (source.side === "new" && isNamed(place)),
    )
    .map((place) => ({ place, likeness: likenessOf(place) }))
    .filter(({ likeness }) => likeness >= MIN_LIKENESS);
  const best = close.reduce((most, { likeness }) => Math.max(most, likeness), 0);
  return close.filter(({ place, likeness }) => likeness === best || isNamed(place)).map(({ place }) => place);
}

function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[\p{L}\p{N}_]+/gu));
}
