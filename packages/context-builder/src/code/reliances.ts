import { groupBy, hashOf, memoize } from "@vetdiff/core/internal";
import type { SourceFile } from "@vetdiff/syntax";
import { blocksOfLength, type Span, textOf } from "./blocks.js";
import type { Library } from "./library.js";
import type { Reliance } from "./model.js";

/** A definition or a function must keep its bounds too. `lines` need only be there still. */
type Kind = "definition" | "function" | "lines";

const indexes = new WeakMap<SourceFile, { file: string; starts: Map<string | undefined, number[]> }>();
// Past this many lines that start alike, counting the copies costs more than a review that is asked for again.
const MAX_TWINS = 50;

export function relianceOn(source: SourceFile, span: Span, unit: "block" | "lines"): Reliance {
  const kind = unit === "lines" ? unit : "nameLine" in span ? "definition" : "function";
  const { file, starts } = indexOf(source);
  const twins = starts.get(source.lines[span.line - 1]) ?? [];
  if (twins.length > MAX_TWINS) return relianceOnFile(source);
  const text = textOf(source, span);
  const length = span.endLine - span.line + 1;
  // Counting the copies keeps a twin from standing in for the one that was edited.
  const equal = twins.filter((line) => textOf(source, { line, endLine: line + length - 1 }) === text);
  const blocks =
    equal.length > 1 && kind !== "lines" ? new Set([span.line, ...startsOf(source, kind, length)]) : null;
  const copies = equal.filter((line) => blocks?.has(line) ?? true).length;
  return { path: source.path, kind, file, code: digest(text), length, copies: Math.max(1, copies) };
}

/** Holds only while the whole file is the same. */
export function relianceOnFile(source: SourceFile): Reliance {
  return { path: source.path, kind: "file", file: indexOf(source).file, code: "" };
}

function indexOf(source: SourceFile): { file: string; starts: Map<string | undefined, number[]> } {
  const { lines } = source;
  const index = indexes.get(source) ?? {
    file: digest(source.text),
    starts: groupBy(
      lines.map((_, at) => at + 1),
      (line): string | undefined => lines[line - 1],
    ),
  };
  indexes.set(source, index);
  return index;
}

export function createRelianceCheck(library: Library): (reliance: Reliance) => Promise<boolean> {
  const fileHash = memoize(async (path: string) => {
    const text = await library.content(path);
    return text === null ? null : digest(text);
  });
  const hashesIn = memoize((source: SourceFile) =>
    memoize((kind: Kind) =>
      memoize((length: number) =>
        startsOf(source, kind, length).map((line) =>
          digest(textOf(source, { line, endLine: line + length - 1 })),
        ),
      ),
    ),
  );
  return async ({ path, kind, file, code, length, copies }) => {
    const now = await fileHash(path);
    if (now === null || now === file) return now !== null;
    if ((kind !== "definition" && kind !== "function" && kind !== "lines") || typeof length !== "number")
      return false;
    const source = await library.source(path);
    const hashes = source ? hashesIn(source)(kind)(length) : [];
    return hashes.filter((hash) => hash === code).length >= Number(copies);
  };
}

function startsOf(source: SourceFile, kind: Kind, length: number): number[] {
  if (kind === "lines") return source.lines.map((_, at) => at + 1);
  return [...new Set(blocksOfLength(source, kind, length).map(({ line }) => line))];
}

function digest(text: string): string {
  return hashOf(text.replaceAll("\r", "")).slice(0, 16);
}
