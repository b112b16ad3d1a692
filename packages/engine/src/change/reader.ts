import {
  type Change,
  decodeSource,
  type FileDiff,
  isVetdiffError,
  numberLines,
  pathOn,
  type Side,
} from "@vetdiff/core";
import {
  memoize,
  memoizePair,
  numberAll,
  type Source,
  type SourceLine,
  splitLines,
} from "@vetdiff/core/internal";
import type { Redactor } from "./redactor.js";

/** Reads a change's files once each, from its frozen trees. */
export interface ChangeReader {
  /** One whole side with its secrets still in it. Null when absent, binary, too large or without a tree. */
  text(file: FileDiff, side: Side): Promise<string | null>;
  /** One side, redacted. Without its whole text, only the lines of the hunks. */
  source(file: FileDiff, side: Side): Promise<Source>;
  /** The diff of a file that is in the new tree but not in the change, or null when there is none. */
  unchanged(path: string): Promise<FileDiff | null>;
  /** The files with their hunks redacted, also of the secrets that the `excluded` ones show. */
  redact(files: readonly FileDiff[], excluded: readonly FileDiff[]): Promise<FileDiff[]>;
}

export const MAX_WHOLE_FILE_BYTES = 8 * 1024 * 1024;

export function createChangeReader({ trees }: Change, redactor: Redactor): ChangeReader {
  const text = memoizePair(async (file: FileDiff, side: Side) => {
    const path = pathOn(file, side);
    if (path === null || !trees || file.binary || file.unreadable) return null;
    const bytes = await trees[side].read(path).catch((error: unknown) => {
      // A pure rename needs no content, so its blob may be missing. The hunks stand in.
      if (isVetdiffError(error, "GIT_FAILED")) return null;
      throw error;
    });
    return bytes && bytes.length <= MAX_WHOLE_FILE_BYTES ? decodeSource(bytes) : null;
  });

  // The whole side is scanned, because a hunk may show only the middle of a private key.
  const source = memoizePair(async (file: FileDiff, side: Side): Promise<Source> => {
    const whole = await text(file, side);
    const inHunks = numberAll(file).filter((line) => line[side] !== null);
    const changed = new Set(inHunks.filter((line) => line.kind !== "context").map((line) => line[side]));
    const raw = whole === null ? inHunks.map((line) => line.text) : splitLines(whole);
    const joined = raw.join("\n");
    const scanned = await redactor.scan(joined, pathOn(file, side) ?? file.path);
    const redacted = scanned === joined ? raw : scanned.split("\n");
    const lines = raw.map((original, index): SourceLine => {
      const number = whole === null ? (inHunks[index]?.[side] ?? 0) : index + 1;
      const line = { number, text: redacted[index] ?? "", changed: changed.has(number) };
      return line.text === original ? line : { ...line, original };
    });
    const noFinalNewline = whole === null ? inHunks.at(-1)?.noNewline === true : !whole.endsWith("\n");
    return { path: file.path, side, lines, noFinalNewline };
  });

  async function redactFile(file: FileDiff): Promise<FileDiff> {
    if (file.hunks.length === 0) return file;
    const [before, after] = [await source(file, "old"), await source(file, "new")];
    if (![before, after].some(({ lines }) => lines.some((line) => line.original !== undefined))) return file;
    const hiddenIn = ({ lines }: Source) =>
      new Map<number | null, string>(
        lines.filter((line) => line.original !== undefined).map((line) => [line.number, line.text]),
      );
    const [hiddenBefore, hiddenAfter] = [hiddenIn(before), hiddenIn(after)];
    const hunks = file.hunks.map((hunk) => ({
      ...hunk,
      lines: numberLines(hunk).map(({ old, new: current, ...line }) => ({
        ...line,
        text: hiddenAfter.get(current) ?? hiddenBefore.get(old) ?? line.text,
      })),
    }));
    return { ...file, hunks };
  }

  return {
    text,
    source,
    unchanged: memoize(async (path: string) => {
      const bytes = await trees?.new.read(path).catch(() => null);
      if (!bytes || bytes.includes(0)) return null;
      const unknown = { oldMode: null, newMode: null, oldBlob: null, newBlob: null };
      return {
        ...unknown,
        path,
        oldPath: path,
        status: "modified",
        binary: false,
        hunks: [],
      } satisfies FileDiff;
    }),
    async redact(files, excluded) {
      for (const { path, hunks } of files.length > 0 ? excluded : []) {
        await redactor.scan(hunks.flatMap(({ lines }) => lines.map((line) => line.text)).join("\n"), path);
      }
      // The files are read together but scanned in turn, so that the result does not depend on which read ends first.
      const shown = files.filter(({ hunks }) => hunks.length > 0);
      await Promise.all(shown.flatMap((file) => [text(file, "old"), text(file, "new")]));
      const redacted: FileDiff[] = [];
      for (const file of files) redacted.push(await redactFile(file));
      // A secret that was recognised in one file may stand unlabelled in one that was read before it.
      return redacted.map((file) => ({ ...file, hunks: redactor.known(file.hunks) }));
    },
  };
}
