import { isTest } from "../paths.js";
import { bytesOf, GAP, headerOf, numbered, oneLine, renderFile } from "../render.js";
import type { TreeReader } from "../tree-reader.js";
import type { ChangedFile, Offer, ShownLines, Snippet } from "./model.js";

// Below this value for its size, a snippet is more likely to distract than to help.
const MIN_VALUE_FOR_SIZE = 0.006;
const SMALLEST = 30;
// Every line is charged for a number of this width, so that code which only moves is chosen alike.
const FOUR_DIGITS = 1000;

/** Renders the offers that fit, in their order. `taken` also has those that the diffs or other offers show. */
export async function pack(
  offers: readonly Offer[],
  shown: ShownLines,
  reader: TreeReader,
  budgetBytes: number,
): Promise<{ text: string; taken: Offer[] }> {
  const files = new Map<string, { text: readonly string[]; chosen: Map<number, string | null> }>();
  const noted = new Set<string>();
  const taken: Offer[] = [];
  let left = budgetBytes;
  for (const offer of offers) {
    const { source, note } = offer.snippet;
    const { path } = source;
    const lines = unseenLines(offer.snippet, shown, files.get(path)?.chosen);
    if (lines.some((line) => /\w/.test(source.lines[line - 1] ?? ""))) {
      if (left < SMALLEST || sizeOf(lines, source.lines) > left) continue;
      const text = await reader.redacted(path);
      // A name in a note is code too, and may have been redacted.
      if (!text?.some((line) => line.includes(note[1]))) continue;
      const key = `${note} ${offer.snippet.lines[0]} ${path}`;
      const label = noted.has(key) ? null : oneLine(note.join(" ").trim().slice(0, 100));
      const cost =
        bytesOf(lines.map((line) => numbered(Math.max(line, FOUR_DIGITS), text[line - 1] ?? "")).join("")) +
        GAP.length * lines.filter((line, at) => lines[at - 1] !== line - 1).length +
        (label ? bytesOf(`(${label})\n`) : 0) +
        (files.has(path) ? 0 : bytesOf(headerOf(path)) + 1);
      if (cost > left) continue;
      left -= cost;
      noted.add(key);
      const file = files.get(path) ?? { text, chosen: new Map() };
      for (const line of lines) file.chosen.set(line, line === lines[0] ? label : null);
      files.set(path, file);
    }
    taken.push(offer);
  }
  const order = (path: string) => (shown.has(path) ? 0 : isTest(path) ? 2 : 1);
  const text = [...files]
    .sort(([a], [b]) => order(a) - order(b) || (a < b ? -1 : 1))
    .map(([path, { text, chosen }]) => renderFile(path, text, chosen))
    .join("\n");
  return { text, taken };
}

/** The snippets that are worth most for their size first. A file's count for less once it has had its share. */
export function rankOffers(
  subjects: readonly ChangedFile[],
  shown: ShownLines,
  budgetBytes: number,
): Offer[] {
  const share = Math.max(1, budgetBytes / subjects.length);
  return subjects
    .flatMap((subject) => {
      const weight = isTest(subject.file.path) ? 0.7 : 1;
      const rated = subject.snippets.map((snippet) => {
        const size = sizeOf(unseenLines(snippet, shown), snippet.source.lines);
        return { subject, snippet, size, worth: (weight * snippet.value) / Math.sqrt(size + 150) };
      });
      let spent = 0;
      return rated
        .filter(({ worth }) => worth >= MIN_VALUE_FOR_SIZE)
        .sort((a, b) => b.worth - a.worth)
        .map((each) => {
          const worth = each.worth / (1 + spent / share / 2);
          spent += each.size;
          return { ...each, worth };
        });
    })
    .sort((a, b) => b.worth - a.worth);
}

function unseenLines(
  { source, lines }: Snippet,
  shown: ShownLines,
  chosen?: ReadonlyMap<number, unknown>,
): number[] {
  const unseen = [...new Set(lines)].filter(
    (line) => !shown.get(source.path)?.has(line) && !chosen?.has(line),
  );
  return withoutBlankEnds(
    unseen.sort((a, b) => a - b),
    source.lines,
  );
}

function sizeOf(lines: readonly number[], text: readonly string[]): number {
  return lines.reduce((sum, line) => sum + Math.min(240, text[line - 1]?.length ?? 0) + 5, 0);
}

/** Drops the blank lines at the ends of each stretch. */
function withoutBlankEnds(lines: number[], text: readonly string[]): number[] {
  const isBlank = (line: number) => !text[line - 1]?.trim();
  const trim = (sorted: number[], step: number) => {
    const kept: number[] = [];
    for (const line of sorted) if (!isBlank(line) || kept.at(-1) === line - step) kept.push(line);
    return kept.reverse();
  };
  return trim(trim(lines, 1), -1);
}
