import { type Definition, outlineOf, type SourceFile } from "@vetdiff/syntax";

/** Whole lines, counted from 1, with both ends included. */
export interface Span {
  line: number;
  endLine: number;
}

interface FunctionSpan extends Span {
  named: boolean;
}

const NAMED = `function_declaration generator_function_declaration function_definition function_item method
  method_definition method_declaration singleton_method constructor_declaration local_function_statement`;
const ANONYMOUS = `arrow_function function_expression generator_function lambda lambda_expression func_literal
  closure_expression anonymous_function anonymous_method_expression do_block`;
const SUITE = /^\s*(?:\w+\.)?(?:describe|context|suite|namespace)\b/i;

const functions = new WeakMap<SourceFile, FunctionSpan[]>();

/** Every function of a file, local ones and callbacks too, with the outer before the inner. */
export function functionsIn(source: SourceFile): readonly FunctionSpan[] {
  const known = functions.get(source);
  if (known) return known;
  const named = NAMED.split(/\s+/);
  const nodes = source.root?.descendantsOfType([...named, ...ANONYMOUS.split(/\s+/)]) ?? [];
  const found = nodes.map(({ type, startPosition, endPosition }) => ({
    line: startPosition.row + 1,
    endLine: endPosition.row + (endPosition.column === 0 ? 0 : 1),
    named: named.includes(type),
  }));
  functions.set(source, found);
  return found;
}

/** The function that a reader would say a line is in: the nearest named one, or else the outermost callback. */
export function functionAround(source: SourceFile, line: number): Span | null {
  const around = functionsIn(source).filter((span) => covers(span, line));
  const span =
    around.findLast(({ named }) => named) ??
    around.find((each) => each.endLine > each.line && !SUITE.test(source.lines[each.line - 1] ?? ""));
  const defined = definitionAround(source, line);
  // A definition also has its decorators.
  return defined && isCallable(defined) && (!span || defined.endLine <= span.endLine)
    ? defined
    : (span ?? null);
}

export function definitionAround(source: SourceFile, line: number): Definition | undefined {
  return outlineOf(source).definitions.findLast((each) => each.kind !== "module" && covers(each, line));
}

/** The name of the type that `this` means on a line. */
export function ownerAt(source: SourceFile, line: number): string | null {
  const around = definitionAround(source, line);
  return around && isType(around) ? around.name : (around?.parent ?? null);
}

export const isCallable = ({ kind }: Definition) => kind === "function" || kind === "method";
export const isType = ({ kind }: Definition) => kind === "class" || kind === "type";
export const covers = (span: Span, line: number) => span.line <= line && line <= span.endLine;

export function linesOf({ line, endLine }: Span): number[] {
  return Array.from({ length: Math.max(0, endLine - line + 1) }, (_, at) => line + at);
}

export function windowIn(span: Span, line: number, before: number, after = before): number[] {
  return linesOf({ line: Math.max(span.line, line - before), endLine: Math.min(span.endLine, line + after) });
}

export function wholeOf(source: SourceFile): Span {
  return { line: 1, endLine: source.lines.length };
}

export function textOf(source: Pick<SourceFile, "lines">, { line, endLine }: Span): string {
  return source.lines.slice(line - 1, endLine).join("\n");
}
