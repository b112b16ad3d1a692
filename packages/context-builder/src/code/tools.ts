import { posix } from "node:path";
import { languageOf, outlineOf } from "@vetdiff/syntax";
import { groupBy, plural } from "@vetdiff/utils";
import { excerptOf } from "./excerpts.js";
import { definitionScore, indexOfWord } from "./find/names.js";
import { isTest } from "./paths.js";
import { bytesOf, GAP, headerOf, numbered } from "./render.js";
import type { TreeReader } from "./tree-reader.js";
import { describeUnsearched, whyBehindLink, whyUnread } from "./unread.js";

const MAX = { files: 200, perFile: 20, parsed: 20, definitions: 8, line: 1000 };
// Kept free for the sentence that says what was left out.
const ENDING_BYTES = 100;

export async function readFile(
  reader: TreeReader,
  input: { path: string; from?: number; to?: number },
  maxBytes: number,
): Promise<string> {
  const path = insideTree(input.path);
  if (!path) return clip("Give a file's path from the repository's root, such as src/main.c.", maxBytes);
  const refusal = await whyUnread(reader, path);
  if (refusal) return clip(refusal, maxBytes);
  const lines = (await reader.redacted(path)) ?? [];
  const { from = 1, to = lines.length } = input;
  if (lines.length === 0) return clip("That file is empty.", maxBytes);
  if (!Number.isInteger(from) || !Number.isInteger(to) || from > lines.length || to < Math.max(1, from))
    return clip(`That file has ${plural(lines.length, "line")}. Ask for a range within them.`, maxBytes);
  const first = Math.max(1, from);
  const rows = lines.slice(first - 1, to).map((text, at) => numbered(first + at, text, MAX.line));
  return fit([headerOf(path), ...rows], maxBytes, (kept) =>
    kept > rows.length
      ? ""
      : `Cut for length. Read on from line ${first + Math.max(0, kept - 1)} of ${lines.length}.`,
  );
}

export async function search(reader: TreeReader, input: { text: string; folder?: string }, maxBytes: number) {
  const { text } = input;
  if (text.trim().length < 2 || text.length > 200 || /[\0\r\n]/.test(text))
    return clip(
      "Give 2 to 200 characters of one line. They are matched exactly, not as a pattern.",
      maxBytes,
    );
  const folder = insideTree(input.folder ?? "");
  if (folder === null) return clip("Give a folder's path from the repository's root, or none.", maxBytes);
  const isFile = (await reader.regularFiles()).has(folder);
  const refusal = await (isFile ? whyUnread : whyBehindLink)(reader, folder);
  if (refusal) return clip(refusal, maxBytes);
  const scope = folder && !isFile ? `${folder}/` : folder;
  const { hits, complete } = await reader.search([text], { folder: scope, maxPerFile: 1 });
  const rows: string[] = [];
  let matches = 0;
  let files = 0;
  // The tree only names files. All that is told, counts too, comes from redacted text, so that
  // a guess at a secret gets the same answer whether it is right or wrong.
  for (const { path } of hits.toSorted((a, b) => Number(isTest(a.path)) - Number(isTest(b.path)))) {
    const lines = (await reader.redacted(path)) ?? [];
    const found = lines.flatMap((line, at) =>
      line.includes(text) ? [numbered(at + 1, around(line, text))] : [],
    );
    if (found.length === 0) continue;
    matches += found.length;
    rows.push(headerOf(path) + found[0], ...found.slice(1, MAX.perFile));
    if (++files >= MAX.files || bytesOf(rows.join("")) > maxBytes) break;
  }
  if (matches === 0) {
    const gaps = await describeGaps(reader, scope, complete);
    const lines = gaps ? "No line of the searched files" : "No line";
    return clip(`${lines} holds that text. It is matched exactly, with its case.${gaps}`, maxBytes);
  }
  return fit(rows, maxBytes, (kept) =>
    kept < matches || files >= MAX.files ? "More lines match. Give a folder or a longer text." : "",
  );
}

export async function findDefinition(reader: TreeReader, input: { name: string }, maxBytes: number) {
  const [name = "", owner] = input.name
    .trim()
    .replace(/\(.*$/, "")
    .split(/\.|::|->|#|\\/)
    .reverse();
  if (!/^[\p{L}_$@~][\p{L}\p{N}_$]{0,199}[?!]?$/u.test(name))
    return clip("Give one name, such as parseDate or Invoice.total.", maxBytes);
  const { hits, complete } = await reader.search([name], { words: true, maxPerFile: 100 });
  const files = [...groupBy(hits, ({ path }) => path)].map(([path, each]) => ({
    path,
    rank: Math.max(...each.map(({ text }) => definitionScore(text, name))) - (isTest(path) ? 0.5 : 0),
  }));
  const found: { isOwned: boolean; rows: string[] }[] = [];
  for (const { path } of files.sort((a, b) => b.rank - a.rank).slice(0, MAX.parsed)) {
    const [source, lines] = [await reader.source(path), await reader.redacted(path)];
    if (!source || !lines) continue;
    const holdsName = (line: number) => indexOfWord(lines[line - 1] ?? "", name) >= 0;
    for (const definition of outlineOf(source).definitions) {
      if (definition.name !== name || !holdsName(definition.nameLine)) continue;
      const rows = rowsOf(path, lines, excerptOf(source, definition, maxBytes * 0.6));
      found.push({ isOwned: definition.parent === owner, rows });
    }
    // With no grammar, a line that reads like a definition has to do.
    const at = languageOf(path) ? -1 : lines.findIndex((line) => definitionScore(line, name) === 3);
    const near = lines.slice(at, at + 20).map((_, offset) => at + offset + 1);
    if (at >= 0) found.push({ isOwned: false, rows: rowsOf(path, lines, near) });
  }
  const chosen = found.some(({ isOwned }) => isOwned) ? found.filter(({ isOwned }) => isOwned) : found;
  if (chosen.length === 0) {
    const gaps = await describeGaps(reader, "", complete);
    return clip(
      `No definition of that name was found. It may be local or from a library: try a search.${gaps}`,
      maxBytes,
    );
  }
  const rows = chosen.slice(0, MAX.definitions).flatMap((each) => each.rows);
  return fit(rows, maxBytes, (kept) =>
    kept < rows.length || chosen.length > MAX.definitions
      ? "Cut for length. Read the file, or give the name as Type.member."
      : "",
  );
}

function rowsOf(path: string, text: readonly string[], lines: readonly number[]): string[] {
  return lines.map((line, at) => {
    const before = at === 0 ? headerOf(path) : lines[at - 1] === line - 1 ? "" : GAP;
    return before + numbered(line, text[line - 1] ?? "");
  });
}

/** Without a final slash, and empty for the root. Null when it leads out of the tree. */
function insideTree(written: string): string | null {
  const path = posix.normalize(written);
  if (/^(?:\/|\.\.(?:\/|$))|\0/.test(path)) return null;
  return path.replace(/^\.(?:\/|$)|\/$/g, "");
}

/** Follows "nothing was found", with a leading space. Empty when everything was searched. */
async function describeGaps(reader: TreeReader, folder: string, complete: boolean): Promise<string> {
  const sentences = [await describeUnsearched(reader, folder), complete ? "" : "The search did not finish."];
  return sentences.map((sentence) => sentence && ` ${sentence}`).join("");
}

/** A long line is cut at its end, so it starts near the match. */
function around(line: string, text: string): string {
  const at = line.indexOf(text);
  return at > 160 ? `[cut] ${line.slice(at - 80)}` : line;
}

/** As many rows as fit, and a sentence about the rest. */
function fit(rows: readonly string[], maxBytes: number, ending: (kept: number) => string): string {
  const whole = rows.join("") + ending(rows.length);
  if (bytesOf(whole) <= maxBytes) return whole;
  let left = maxBytes - ENDING_BYTES;
  const kept = rows.filter((row) => {
    left -= bytesOf(row);
    return left >= 0;
  });
  return clip(kept.join("") + ending(kept.length), maxBytes);
}

function clip(text: string, maxBytes: number): string {
  const room = new Uint8Array(Math.max(0, Math.min(maxBytes, bytesOf(text))));
  return text.slice(0, new TextEncoder().encodeInto(text, room).read);
}
