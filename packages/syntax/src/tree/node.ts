/** A place in a text. Both count from 0, and the column in UTF-16 units. */
export interface Point {
  row: number;
  column: number;
}

/** A node of a syntax tree. Its members mean what those of the same names do in tree-sitter. */
export interface SyntaxNode {
  readonly type: string;
  readonly text: string;
  readonly startIndex: number;
  readonly endIndex: number;
  readonly startPosition: Point;
  readonly endPosition: Point;
  /** False for a keyword or a sign. */
  readonly isNamed: boolean;
  /** Whether the parser made it up, to get past an error. */
  readonly isMissing: boolean;
  readonly hasError: boolean;
  /** Found by descending from the root, so prefer `descendantsOfType` to asking it of many nodes. */
  readonly parent: SyntaxNode | null;
  readonly children: SyntaxNode[];
  readonly namedChildren: SyntaxNode[];
  readonly previousNamedSibling: SyntaxNode | null;
  childForFieldName(name: string): SyntaxNode | null;
  childrenForFieldName(name: string): SyntaxNode[];
  /** This node too, in the order of the text, the outer first. */
  descendantsOfType(types: readonly string[]): SyntaxNode[];
  /** The innermost node at a place. */
  descendantForPosition(point: Point): SyntaxNode;
}
