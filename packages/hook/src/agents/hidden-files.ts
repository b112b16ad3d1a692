import { lstatSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Change, FileVersion, SnapshotStore } from "@vetdiff/core";
import { pathMatcher } from "@vetdiff/core/internal";

const MAX_FILES = 50;
const MAX_BYTES = 512 * 1024;
// Ignoring such a file is the right way to deal with it, and it must not be sent anywhere.
const PRIVATE = /(?:^|\/)(?:\.[^/]*|[^/]*\.(?:env|pem|key|p12|log))$/;

/**
 * What was written in this turn and is hidden by a line that the turn added to a `.gitignore`. Files are added to
 * the tree to review. Folders, which may be a build or its dependencies, and the other files are only named.
 */
export async function findHidden(
  store: SnapshotStore,
  { files, trees }: Change,
  since: number,
): Promise<{ tree: string | null; unread: string[] }> {
  const matchers = files
    .filter(({ path }) => posix.basename(path) === ".gitignore")
    .flatMap(({ path, hunks }) =>
      hunks
        .flatMap(({ lines }) => lines)
        .filter(({ kind, text }) => kind === "added" && /^[^#!\s]/.test(text))
        .map(({ text }) => matcherOf(path.slice(0, -".gitignore".length), text.trim())),
    );
  if (matchers.length === 0 || !trees) return { tree: null, unread: [] };

  const edits: [string, FileVersion][] = [];
  const unread: string[] = [];
  for (const entry of (await store.capture({ keep: trees.new.id })).ignored) {
    const path = entry.replace(/\/$/, "");
    if (!matchers.some((matches) => matches(path))) continue;
    const stats = lstatSync(join(store.root, path), { throwIfNoEntry: false });
    if (!stats || stats.ctimeMs < since) continue;
    if (stats.isFile() && stats.size <= MAX_BYTES && !PRIVATE.test(path) && edits.length < MAX_FILES) {
      const blob = await store.writeBlob(readFileSync(join(store.root, path)));
      edits.push([path, { mode: stats.mode & 0o100 ? "100755" : "100644", blob }]);
    } else unread.push(entry);
  }
  return { tree: edits.length > 0 ? await store.editTree(trees.new.id, edits) : null, unread };
}

function matcherOf(folder: string, line: string): (path: string) => boolean {
  const pattern = line.replace(/\/$/, "");
  const matches = pathMatcher([pattern.includes("/") ? pattern.replace(/^\//, "") : `**/${pattern}`]);
  return (path) => path.startsWith(folder) && matches(path.slice(folder.length));
}
