/** A reason why a file does not parse. */
export interface SyntaxFault {
  /** `grammar` is the parser's own complaint. The other two are found without it, and are surer. */
  kind: "bracket" | "indentation" | "grammar";
  /** The lines in which the mistake must lie. */
  line: number;
  endLine: number;
  /** A clause in lower case, such as "`{` is never closed". */
  message: string;
}
