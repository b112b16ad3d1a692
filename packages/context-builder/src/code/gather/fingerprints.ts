import { hashOf } from "@vetdiff/utils";
import type { Excerpt, FileExcerpts } from "../model.js";
import type { ChangedFile, Offer, Snippet } from "./model.js";

/** What was found for each changed file, and which of it was `taken` into the request. */
export function excerptsOf(
  subjects: readonly ChangedFile[],
  taken: readonly Offer[],
): Map<string, FileExcerpts> {
  const isTaken = new Set(taken.map(({ snippet }) => snippet));
  return new Map(
    subjects.map(({ file, snippets }) => {
      const found = fingerprint(snippets);
      const shown = found.filter((_, at) => snippets[at] && isTaken.has(snippets[at]));
      return [file.path, { found, shown }];
    }),
  );
}

/** Equal snippets, such as two identical calls in one file, are numbered so that a new one is noticed. */
function fingerprint(snippets: readonly Snippet[]): Excerpt[] {
  const copies = new Map<string, number>();
  return snippets.map(({ source, lines, note }) => {
    const code = lines.map((line) => source.lines[line - 1]);
    const hash = hashOf(source.path, note, code).slice(0, 16);
    const copy = copies.get(hash) ?? 0;
    copies.set(hash, copy + 1);
    return { path: source.path, hash: `${hash}.${copy}` };
  });
}
