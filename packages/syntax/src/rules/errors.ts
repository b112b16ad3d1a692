import type { ParseError, StructuralFault, SyntaxFault } from "../errors/fault.js";
import type { SyntaxNode } from "../tree/node.js";

/** Where a grammar disagrees with its language's compiler. */
export interface ErrorRules {
  /** Valid code that the grammar rejects, as it looks on a line whose runs of white space are single spaces. */
  gaps?: RegExp[];
  /** Whether a parse error that no pattern in `gaps` explains may still be the grammar's fault. */
  isGap?(source: ParsedText, error: ParseError): boolean;
  /**
   * The grammar rejects much valid code, and misreads what follows. No parse error is then certain, and comments
   * and strings are found by patterns. `defeatsPatterns` is text that those misread, where no fault is certain.
   */
  unreliable?: { defeatsPatterns: RegExp };
  /** Keywords of other languages that this one will not adopt. One before other code is a certain error. */
  foreignKeywords?: string;
  /** Whether a top-level declaration that does not parse may be written in a dialect of the language. */
  isDialect?(source: ParsedText, declaration: readonly string[]): boolean;
  /** Text that shows a file to hold something else, which is not judged at all. */
  otherFormat?: RegExp;
  /** Text that makes the grammar's scanner abort. Such a file is not parsed. */
  crashesParser?: RegExp;
  /** `#if` chooses between branches, so brackets need to balance in only one of them. */
  preprocessor?: true;
  /** A string must close on its line, in a file that has no raw string. */
  singleLineStrings?: true;
  /** A fault in the file's blocks that the grammar does not notice. */
  structuralFault?(source: ParsedText): StructuralFault | null;
  /** What the grammar accepts and the compiler refuses, in a tree that has no error. */
  earlyErrors?(root: SyntaxNode, isNewFile: boolean): SyntaxFault[];
}

/** The members of `SourceFile` that these rules read. */
export interface ParsedText {
  text: string;
  lines: readonly string[];
  code: readonly string[];
  root: SyntaxNode | null;
}
