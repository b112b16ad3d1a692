import { rulesOf } from "@vetdiff/syntax";
import { lineCounter } from "@vetdiff/utils";

/** The lines on which something opens and closes. */
export interface QuotedLines {
  first: number;
  last: number;
}

const FENCES: readonly (readonly [RegExp, string])[] = [
  [/\.(?:mdx?|mdc|markdown|txt|rst)$|(?:^|\/)README$/i, String.raw`^ {0,3}(?<fence>\x60{3,99}|~{3,99})`],
  [/\.(?:adoc|asciidoc)$/i, String.raw`^(?<fence>-{4}|\.{4}|\x60{3})`],
];

/**
 * The multi-line strings of a source file, or the fenced blocks of a document, in order. It reads only
 * comments and quotes, since a file with conflict markers does not parse. What never closes does not count.
 */
export function quotedRanges(text: string, path: string, firstLine: number): QuotedLines[] {
  // A snapshot of a test is a script.
  const source =
    FENCES.find(([name]) => name.test(path))?.[1] ?? rulesOf(path.replace(/\.snap$/, ".js")).quotes;
  if (!source) return [];
  const opening = new RegExp(source, "gm");
  const lineAt = lineCounter(text);
  const ranges: QuotedLines[] = [];
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const groups = match.groups ?? {};
    const closing = closingOf(groups);
    if (!closing) continue;
    const end = findEnd(text, opening.lastIndex, closing);
    if (end === null) break;
    opening.lastIndex = end;
    const first = firstLine + lineAt(match.index);
    const last = firstLine + lineAt(end - 1);
    if (last > first && !groups.block) ranges.push({ first, last });
  }
  return ranges;
}

/** An expression whose group matches the close. What it matches outside the group is passed over. */
function closingOf(groups: Record<string, string | undefined>): string | null {
  const { line, block, short, long, raw, verbatim, hashes, tag, level, heredoc, fence } = groups;
  if (line) return "($)";
  if (block) return String.raw`(\*\/)`;
  if (short) return String.raw`\\[^]|(${short}|$)`;
  if (long) return String.raw`\\[^]|(${long})`;
  if (raw) return `(${raw})`;
  if (verbatim) return `""|(")`;
  if (hashes !== undefined) return `("${hashes})`;
  if (tag !== undefined) return String.raw`(\)${tag}")`;
  if (level !== undefined) return String.raw`(\]${level}\])`;
  if (heredoc) return String.raw`(\n[ \t]*${heredoc}\b)`;
  return fence ? String.raw`(\n {0,3}[${fence[0]}]{${fence.length},99}[ \t]*$)` : null;
}

function findEnd(text: string, from: number, closing: string): number | null {
  const pattern = new RegExp(closing, "gm");
  pattern.lastIndex = from;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (match[1] !== undefined) return pattern.lastIndex;
  }
  return null;
}
