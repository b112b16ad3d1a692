import type { FileDiff } from "@vetdiff/core";
import { isDocument, languageOf } from "@vetdiff/syntax";
import { groupBy } from "@vetdiff/utils";

const NAME = /[\p{L}_][\p{L}\p{N}_]{3,}/gu;
const QUOTED_NAME = new RegExp(`(?<=["'])${NAME.source}(?=["'])`, "gu");
// A word in more diffs than this is vocabulary, such as `select` or `true`, and not a name that they share.
const MAX_DIFFS_PER_NAME = 8;

/**
 * Groups the diffs of one request that the model may have judged together, although no code context joins them.
 * A query that reads `email` and the migration that adds that column are one group: without the migration, the
 * query's verdict may change.
 */
export function groupLinkedDiffs(files: readonly FileDiff[]): Map<FileDiff, FileDiff[]> {
  const mentions = files.filter(({ path }) => !isDocument(path)).flatMap(mentionsIn);
  const groups = new Map(files.map((file) => [file, [file]]));
  for (const ofOneName of groupBy(mentions, ({ name }) => name).values()) {
    if (ofOneName.length > MAX_DIFFS_PER_NAME || !isLink(ofOneName)) continue;
    const members = new Set(ofOneName.flatMap(({ file }) => groups.get(file) ?? []));
    const group = files.filter((file) => members.has(file));
    for (const file of group) groups.set(file, group);
  }
  return groups;
}

/** A name in a file's changed lines. */
interface Mention {
  file: FileDiff;
  name: string;
  /** It is a whole string there, as in `add_column("email")`. */
  isQuoted: boolean;
}

/**
 * Code context follows names from one parsed file to another. It cannot follow one into a file that is not parsed,
 * or from a string to other uses, such as `user.email` or a line of SQL.
 */
function isLink(mentions: readonly Mention[]): boolean {
  if (mentions.some(({ file }) => !languageOf(file.path))) return true;
  return mentions.some(({ isQuoted }) => isQuoted) && !mentions.every(({ isQuoted }) => isQuoted);
}

function mentionsIn(file: FileDiff): Mention[] {
  const changed = file.hunks.flatMap(({ lines }) => lines.filter(({ kind }) => kind !== "context"));
  const code = changed.map(({ text }) => text.toLowerCase()).join("\n");
  const quoted = new Set(code.match(QUOTED_NAME));
  return [...new Set(code.match(NAME))].map((name) => ({ file, name, isQuoted: quoted.has(name) }));
}
