import type { FileDiff } from "@vetdiff/core";
import { isDocument, languageOf } from "@vetdiff/syntax";
import { groupBy } from "@vetdiff/utils";

const NAME = /[\p{L}_][\p{L}\p{N}_]{3,}/gu;
// A word in more diffs than this is vocabulary, such as `select` or `true`, and not a name that they share.
const MAX_DIFFS_PER_NAME = 4;

/**
 * Groups the diffs of one request that the model may have judged together, although no code context joins them.
 * A query that reads `email` and the migration that adds that column are one group: without the migration, the
 * query's verdict may change. Two diffs are linked when they change lines with the same name in them, and at least
 * one is in a language that is not parsed. Between parsed files, the code context already shows such uses.
 */
export function groupLinkedDiffs(files: readonly FileDiff[]): Map<FileDiff, FileDiff[]> {
  const mentions = files
    .filter(({ path }) => !isDocument(path))
    .flatMap((file) => [...namesChangedIn(file)].map((name) => ({ name, file })));
  const groups = new Map(files.map((file) => [file, [file]]));
  for (const ofOneName of groupBy(mentions, ({ name }) => name).values()) {
    const linked = ofOneName.map(({ file }) => file);
    if (linked.length > MAX_DIFFS_PER_NAME || linked.every(({ path }) => languageOf(path))) continue;
    const members = new Set(linked.flatMap((file) => groups.get(file) ?? []));
    const group = files.filter((file) => members.has(file));
    for (const file of group) groups.set(file, group);
  }
  return groups;
}

function namesChangedIn({ hunks }: FileDiff): Set<string> {
  const changed = hunks.flatMap(({ lines }) => lines.filter(({ kind }) => kind !== "context"));
  return new Set(changed.flatMap(({ text }) => text.toLowerCase().match(NAME) ?? []));
}
