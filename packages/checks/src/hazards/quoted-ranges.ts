import { lineCounter } from "../kit/excerpt.js";

/** The lines on which something opens and closes. */
export interface LineRange {
  first: number;
  last: number;
}

// What a language has, as expressions that match only an opening. The group's name says how it closes.
const SLASH_COMMENTS = String.raw`(?<line>\/\/)|(?<block>\/\*)`;
const HASH_COMMENTS = String.raw`(?<line>(?<!\S)#)`;
const SHORT = String.raw`(?<short>["'])|\\.`;
const TRIPLE = `(?<long>"""|''')`;
const CHARACTER = String.raw`'(?:\\.|[^\\'\n])'`;
const REGEX = String.raw`(?<=(?:[=(,:!&|?;[]|return) ?)\/(?:\\.|\[[^\]\n]{0,80}\]|[^/\\[\n]){1,200}\/`;
const HEREDOC = String.raw`(?<!<)<<<?[-~]?(?:\\| ?["']| (?=[A-Z]{3}))?(?<heredoc>[A-Za-z_]\w{0,40})["']?`;

const LANGUAGES: readonly (readonly [RegExp, string])[] = [
  [/\.(?:mdx?|mdc|markdown|txt|rst)$|(?:^|\/)README$/i, String.raw`^ {0,3}(?<fence>\x60{3,99}|~{3,99})`],
  [/\.(?:adoc|asciidoc)$/i, String.raw`^(?<fence>-{4}|\.{4}|\x60{3})`],
  [
    /\.(?:[cm]?[jt]sx?|vue|svelte|astro|snap)$/,
    String.raw`${SLASH_COMMENTS}|${REGEX}|(?<long>\x60)|${SHORT}`,
  ],
  [/\.go$/, String.raw`${SLASH_COMMENTS}|(?<raw>\x60)|${SHORT}`],
  [/\.(?:pyi?|toml|exs?|jl|bzl)$/, `${HASH_COMMENTS}|${TRIPLE}|${SHORT}`],
  [/\.(?:java|kts?|scala|swift|groovy|gradle|dart)$/, `${SLASH_COMMENTS}|${TRIPLE}|${SHORT}`],
  [/\.cs$/, `${SLASH_COMMENTS}|(?<raw>""")|@\\$?(?<verbatim>")|${SHORT}`],
  [/\.rs$/, String.raw`${SLASH_COMMENTS}|${CHARACTER}|\bb?r(?<hashes>#{0,9})"|(?<long>")`],
  [/\.(?:c|cc|cpp|cxx|h|hh|hpp)$/, String.raw`${SLASH_COMMENTS}|R"(?<tag>\w{0,16})\(|${SHORT}`],
  [/\.php$/, `${SLASH_COMMENTS}|${HEREDOC}|(?<long>["'])`],
  [/\.(?:sh|bash|zsh|bats|rb|pl|pm|t|tf)$/, `${HASH_COMMENTS}|${HEREDOC}|${SHORT}`],
  [/\.lua$/, String.raw`(?:--)?\[(?<level>={0,9})\[|(?<line>--)|${SHORT}`],
];

/**
 * The multi-line strings of a source file, or the fenced blocks of a document, in order. It reads only
 * comments and quotes, since a file with conflict markers does not parse. What never closes does not count.
 */
export function quotedRanges(text: string, path: string, firstLine: number): LineRange[] {
  const source = LANGUAGES.find(([name]) => name.test(path))?.[1];
  if (!source) return [];
  const opening = new RegExp(source, "gm");
  const lineAt = lineCounter(text);
  const ranges: LineRange[] = [];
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
