import { type Definition, outlineOf, type Reference, rulesOf, type SourceFile } from "@vetdiff/syntax";
import { groupBy, memoize } from "@vetdiff/utils";

/** Whole lines, counted from 1, with both ends included. */
export interface LineRange {
  line: number;
  endLine: number;
}

interface FunctionRange extends LineRange {
  named: boolean;
}

interface LineMap {
  definitionAt(): (Definition | undefined)[];
  functionAt(): (LineRange | undefined)[];
  references(): Map<number, Reference[]>;
}

const SHORT_LINES = 40;
const SUITE = /^\s*(?:\w+\.)?(?:describe|context|suite|namespace)\b/i;

// Keyed weakly, so that what is known of a file lives no longer than the file.
const maps = new WeakMap<SourceFile, LineMap>();

/** The function that a reader would say a line is in: the nearest named one, or else the outermost callback. */
export function functionAround(source: SourceFile, line: number): LineRange | null {
  const defined = definitionAround(source, line);
  // A short function is read whole, which saves looking for others inside it.
  if (defined && isCallable(defined) && defined.endLine - defined.line < SHORT_LINES) return defined;
  const span = mapOf(source).functionAt()[line];
  // A definition also has its decorators.
  return defined && isCallable(defined) && (!span || defined.endLine <= span.endLine)
    ? defined
    : (span ?? null);
}

export function definitionAround(source: SourceFile, line: number): Definition | undefined {
  return mapOf(source).definitionAt()[line];
}

export function referencesOn(source: SourceFile, line: number): readonly Reference[] {
  return mapOf(source).references().get(line) ?? [];
}

/** The name of the type that `this` means on a line. */
export function ownerAt(source: SourceFile, line: number): string | null {
  const around = definitionAround(source, line);
  return around && isType(around) ? around.name : (around?.parent ?? null);
}

export const isCallable = ({ kind }: Definition) => kind === "function" || kind === "method";
export const isType = ({ kind }: Definition) => kind === "class" || kind === "type";
export const covers = (span: LineRange, line: number) => span.line <= line && line <= span.endLine;

export function linesOf({ line, endLine }: LineRange): number[] {
  return Array.from({ length: Math.max(0, endLine - line + 1) }, (_, at) => line + at);
}

export function windowIn(span: LineRange, line: number, before: number, after = before): number[] {
  return linesOf({ line: Math.max(span.line, line - before), endLine: Math.min(span.endLine, line + after) });
}

export function wholeOf(source: SourceFile): LineRange {
  return { line: 1, endLine: source.lines.length };
}

export function textOf(source: Pick<SourceFile, "lines">, { line, endLine }: LineRange): string {
  return source.lines.slice(line - 1, endLine).join("\n");
}

function mapOf(source: SourceFile): LineMap {
  const map = maps.get(source) ?? createMap(source);
  maps.set(source, map);
  return map;
}

function createMap(source: SourceFile): LineMap {
  const once = <T>(compute: () => T) => memoize<void, T>(compute);
  const functions = once(() => functionsIn(source));
  const definitions = () => outlineOf(source).definitions;
  /** For each line, the last of the spans that covers it. */
  const paint = <T extends LineRange>(spans: readonly T[]) => {
    const at = new Array<T | undefined>(source.lines.length + 2);
    for (const span of spans) at.fill(span, span.line, span.endLine + 1);
    return at;
  };
  const isCallback = ({ named, line, endLine }: FunctionRange) =>
    !named && endLine > line && !SUITE.test(source.lines[line - 1] ?? "");
  return {
    definitionAt: once(() => paint(definitions().filter(({ kind }) => kind !== "module"))),
    functionAt: once(() =>
      paint([...functions().filter(isCallback).reverse(), ...functions().filter(({ named }) => named)]),
    ),
    references: once(() => groupBy(outlineOf(source).references, ({ line }) => line)),
  };
}

/** With the outer before the inner. */
function functionsIn({ root, path }: SourceFile): FunctionRange[] {
  const { functions } = rulesOf(path);
  const [named = [], anonymous = []] = [functions?.named.split(" "), functions?.anonymous.split(" ")];
  const nodes = root?.descendantsOfType([...named, ...anonymous]) ?? [];
  return nodes.map(({ type, startPosition, endPosition }) => ({
    line: startPosition.row + 1,
    endLine: endPosition.row + (endPosition.column === 0 ? 0 : 1),
    named: named.includes(type),
  }));
}
