import {
  decodeSource,
  isVetdiffError,
  type SearchOptions,
  type SearchResult,
  type Side,
  throwIfAborted,
  withoutOutputs,
} from "@vetdiff/core";
import type { SourceFile } from "@vetdiff/syntax";
import { folderOf, groupBy, memoize } from "@vetdiff/utils";
import type { CodePorts } from "./model.js";
import { isPrivate, normalizeName, topicOf } from "./paths.js";

export const MAX_FILE_BYTES = 4 * 1024 * 1024;

export type TreeReader = ReturnType<typeof createTreeReader>;

/** The files of one tree that a model may see, each read once. Only `redacted` gives text that may be sent. */
export function createTreeReader({ trees, syntax, redact, isExcluded, signal }: CodePorts, side: Side) {
  const tree = trees[side];
  const regularFiles = memoize<void, Promise<Set<string>>>(async () => {
    const entries = await orElse(tree.list(), []);
    return new Set(entries.filter(({ mode }) => mode.startsWith("100")).map(({ path }) => path));
  });
  const topics = memoize<void, Promise<Map<string, string[]>>>(async () =>
    groupBy(await regularFiles(), topicOf),
  );
  const isWithheld = memoize((path: string) => isPrivate(path) || isExcluded(path));
  const content = memoize(async (path: string) => {
    const bytes = await orElse(tree.read(path), null);
    const text = bytes && bytes.length <= MAX_FILE_BYTES ? decodeSource(bytes) : null;
    return text === null || text.includes("\0") ? null : withoutOutputs(path, text);
  });
  async function text(path: string): Promise<string | null> {
    throwIfAborted(signal);
    return !isWithheld(path) && (await regularFiles()).has(path) ? content(path) : null;
  }
  return {
    tree,
    regularFiles,
    isWithheld,
    text,
    async source(path: string): Promise<SourceFile | null> {
      const whole = await text(path);
      return whole === null ? null : syntax.read(path, whole);
    },
    scan: memoize(async (path: string): Promise<SourceFile | null> => {
      const whole = await text(path);
      return whole === null ? null : syntax.scan(path, whole);
    }),
    redacted: memoize(async (path: string): Promise<readonly string[] | null> => {
      const whole = await text(path);
      if (whole === null) return null;
      const lines = (await redact(whole, path)).split(/\r?\n/);
      return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
    }),
    folderNames: memoize<void, Promise<Set<string>>>(async () => {
      const folders = new Set([...(await regularFiles())].map(folderOf));
      return new Set([...folders].flatMap((folder) => normalizeName(folder).split("/")));
    }),
    filesAbout: async (topic: string) => (await topics()).get(topic) ?? [],
    async search(texts: readonly string[], options: SearchOptions): Promise<SearchResult> {
      throwIfAborted(signal);
      const { hits, complete } = await orElse(tree.search(texts, options), { hits: [], complete: false });
      const files = await regularFiles();
      return { hits: hits.filter(({ path }) => files.has(path) && !isWithheld(path)), complete };
    },
  };
}

/** A partial clone lacks some blobs, and context is worth having without them. */
export async function orElse<T>(work: Promise<T>, fallback: T): Promise<T> {
  try {
    return await work;
  } catch (error) {
    if (isVetdiffError(error) && error.code === "GIT_FAILED") return fallback;
    throw error;
  }
}
