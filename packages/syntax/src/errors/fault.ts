/** A reason why a file does not parse. */
export interface SyntaxFault {
  /**
   * `grammar` is the parser's own complaint, and `rule` what the grammar accepts but the language does not, such as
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
