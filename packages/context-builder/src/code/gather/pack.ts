import type { Library } from "../library.js";
import { isTest } from "../paths.js";
import { bytesOf, GAP, headerOf, numbered, oneLine, renderFile } from "../render.js";
import type { Snippet, Subject } from "./model.js";

// Below this value for its size, a snippet is more likely to distract than to help.
const MIN_WORTH = 0.006;
const SMALLEST = 30;

/** Renders the snippets that are worth most for their size, and records what the review so relies on. */
export async function pack(
  subjects: readonly Subject[],
  shown: Map<string, Set<number>>,
  library: Library,
  budgetBytes: number,
): Promise<string> {
  const files = new Map<string, { text: readonly string[]; chosen: Map<number, string | null> }>();
  const unseen = ({ source: { path, lines: text }, lines }: Snippet) =>
    withoutBlankEnds(
      [...new Set(lines)]
        .filter((line) => !shown.get(path)?.has(line) && !files.get(path)?.chosen.has(line))
        .sort((a, b) => a - b),
      text,
    );
  const noted = new Set<string>();
  let left = budgetBytes;
  for (const { subject, snippet } of inOrderOfWorth(subjects, budgetBytes, unseen)) {
    const { source, note, reliance } = snippet;
    const { path } = source;
    const lines = unseen(snippet);
    const [first] = lines;
    if (first !== undefined && lines.some((line) => /\w/.test(source.lines[line - 1] ?? ""))) {
      if (left < SMALLEST || sizeOf(lines, source.lines) > left) continue;
      const text = await library.redacted(path);
      // A name in a note is code too, and may have been redacted.
      if (!text?.some((line) => line.includes(note[1]))) continue;
      const key = `${note} ${snippet.lines[0]} ${path}`;
      const label = noted.has(key) ? null : oneLine(note.join(" ").trim().slice(0, 100));
      const cost =
        bytesOf(lines.map((line) => numbered(line, text[line - 1] ?? "")).join("")) +
        GAP.length * lines.filter((line, at) => lines[at - 1] !== line - 1).length +
        (label ? bytesOf(`(${label})\n`) : 0) +
        (files.has(path) ? 0 : bytesOf(headerOf(path)) + 1);
      if (cost > left) continue;
      left -= cost;
      noted.add(key);
      const file = files.get(path) ?? { text, chosen: new Map() };
      for (const line of lines) file.chosen.set(line, line === first ? label : null);
      files.set(path, file);
    } else if (snippet.lines.every((line) => shown.get(path)?.has(line))) continue;
    if (reliance) subject.reliances.push(reliance());
  }
  const order = (path: string) => (shown.has(path) ? 0 : isTest(path) ? 2 : 1);
  return [...files]
    .sort(([a], [b]) => order(a) - order(b) || (a < b ? -1 : 1))
    .map(([path, { text, chosen }]) => renderFile(path, text, chosen))
    .join("\n");
}

/** A file's snippets count for less the more of its share it has had, so that no file takes all. */
function inOrderOfWorth(
  subjects: readonly Subject[],
  budget: number,
  unseen: (snippet: Snippet) => number[],
) {
  const share = Math.max(1, budget / subjects.length);
  return subjects
    .flatMap((subject) => {
      const weight = isTest(subject.file.path) ? 0.7 : 1;
      const rated = subject.snippets.map((snippet) => {
        const size = sizeOf(unseen(snippet), snippet.source.lines);
        return { subject, snippet, size, worth: (weight * snippet.value) / Math.sqrt(size + 150) };
      });
      let spent = 0;
      return rated
        .filter(({ worth }) => worth >= MIN_WORTH)
        .sort((a, b) => b.worth - a.worth)
        .map((each) => {
          const worth = each.worth / (1 + spent / share / 2);
          spent += each.size;
          return { ...each, worth };
        });
    })
    .sort((a, b) => b.worth - a.worth);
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
