import type { SyntaxNode } from "../tree/node.js";

/** A reason why a file does not parse. */
export interface SyntaxFault {
  /**
   * `grammar` is a parse error, and `rule` what the grammar accepts but the language does not, such as
   * a `const` that is declared twice. The others are found without the parser. A `fence` is Markdown's.
   */
  kind: "fence" | "bracket" | "indentation" | "grammar" | "rule";
  /** The lines in which the mistake must lie. */
  line: number;
  endLine: number;
  /** A clause in lower case, such as "`{` is never closed". */
  message: string;
  /** False when the code may be valid, in a newer version or a dialect of the language. */
  certain: boolean;
}

/** A fault in the structure of a file, which no version of its language allows. */
export type StructuralFault = Omit<SyntaxFault, "certain">;

/** An innermost node with an error, and its lines. */
export interface ParseError {
  node: SyntaxNode;
  line: number;
  endLine: number;
}

/** Whether a pattern matches within `margin` lines of an error. It sees each run of white space as one space. */
export function isNear(
  lines: readonly string[],
  { line, endLine }: ParseError,
  patterns: RegExp[],
  margin: number,
): boolean {
  return lines
    .slice(Math.max(0, line - 1 - margin), endLine + margin)
    .map((text) => text.slice(0, 400).replace(/\s+/g, " "))
    .some((text) => patterns.some((pattern) => pattern.test(text)));
}

export function faultOnLine(kind: SyntaxFault["kind"], line: number, message: string): StructuralFault {
  return { kind, line, endLine: line, message };
}

export function faultAt({ startPosition: { row } }: SyntaxNode, message: string): SyntaxFault {
  return { ...faultOnLine("rule", row + 1, message), certain: true };
}
