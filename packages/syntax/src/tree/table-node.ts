import type { Point, SyntaxNode } from "./node.js";
import {
  AFTER,
  END,
  FIELDS,
  FLAGS,
  HAS_ERROR,
  MISSING,
  NAMED,
  type NodeTable,
  PARENT,
  ROW,
  START,
  TYPE,
} from "./table.js";

interface Tree extends NodeTable {
  text: string;
  lineStarts?: number[];
}

export function rootOf(table: NodeTable, text: string): SyntaxNode {
  return new TableNode({ ...table, text }, 0);
}

/** A view of one row. Two views of a row are different objects. */
class TableNode implements SyntaxNode {
  // Declared only, since fields that are defined and then assigned make each node twice as costly.
  declare readonly type: string;
  declare readonly startIndex: number;
  declare readonly endIndex: number;
  declare private readonly tree: Tree;
  declare private readonly row: number;

  constructor(tree: Tree, row: number) {
    const { rows } = tree;
    this.type = tree.types[rows[row + TYPE] ?? 0] ?? "ERROR";
    this.startIndex = rows[row + START] ?? 0;
    this.endIndex = rows[row + END] ?? 0;
    this.tree = tree;
    this.row = row;
  }

  get text() {
    return this.tree.text.slice(this.startIndex, this.endIndex);
  }
  get startPosition() {
    return pointAt(this.tree, this.startIndex);
  }
  get endPosition() {
    return pointAt(this.tree, this.endIndex);
  }
  get isNamed() {
    return hasFlag(this.tree, this.row, NAMED);
  }
  get isMissing() {
    return hasFlag(this.tree, this.row, MISSING);
  }
  get hasError() {
    return hasFlag(this.tree, this.row, HAS_ERROR);
  }
  get parent(): SyntaxNode | null {
    return this.row === 0 ? null : new TableNode(this.tree, this.tree.rows[this.row + PARENT] ?? 0);
  }
  get children() {
    return childrenOf(this.tree, this.row, () => true, 0);
  }
  get namedChildren() {
    return childrenOf(this.tree, this.row, hasFlag, NAMED);
  }

  get previousNamedSibling(): SyntaxNode | null {
    const { tree } = this;
    const parent = tree.rows[this.row + PARENT] ?? -1;
    // The row before a node is its parent, or the last descendant of its previous sibling.
    for (let row = this.row - ROW; row > parent; ) {
      const above = tree.rows[row + PARENT] ?? 0;
      if (above === parent && hasFlag(tree, row, NAMED)) return new TableNode(tree, row);
      row = above === parent ? row - ROW : above;
    }
    return null;
  }

  childForFieldName(name: string) {
    return this.childrenForFieldName(name)[0] ?? null;
  }

  childrenForFieldName(name: string) {
    const field = this.tree.fields.indexOf(name);
    return field > 0 ? childrenOf(this.tree, this.row, isInField, field) : [];
  }

  descendantsOfType(types: readonly string[]) {
    const { tree } = this;
    const { rows, types: names } = tree;
    const wanted = new Set(types);
    const found: SyntaxNode[] = [];
    for (let row = this.row, after = rows[row + AFTER] ?? 0; row < after; row += ROW)
      if (wanted.has(names[rows[row + TYPE] ?? 0] ?? "ERROR")) found.push(new TableNode(tree, row));
    return found;
  }

  descendantForPosition({ row, column }: Point) {
    const offset = (lineStartsOf(this.tree)[row] ?? this.tree.text.length) + column;
    let node: TableNode = this;
    for (;;) {
      const [child] = childrenOf(this.tree, node.row, covers, offset);
      if (!child) return node;
      node = child;
    }
  }
}

function childrenOf(
  tree: Tree,
  parent: number,
  test: (tree: Tree, row: number, given: number) => boolean,
  given: number,
): TableNode[] {
  const { rows } = tree;
  const children: TableNode[] = [];
  for (
    let row = parent + ROW, after = rows[parent + AFTER] ?? 0;
    row < after;
    row = rows[row + AFTER] ?? after
  )
    if (test(tree, row, given)) children.push(new TableNode(tree, row));
  return children;
}

function hasFlag({ rows }: Tree, row: number, flag: number): boolean {
  return ((rows[row + FLAGS] ?? 0) & flag) !== 0;
}

function isInField({ rows }: Tree, row: number, field: number): boolean {
  for (let fields = rows[row + FIELDS] ?? 0; fields !== 0; fields >>>= 8)
    if ((fields & 0xff) === field) return true;
  return false;
}

function covers({ rows }: Tree, row: number, offset: number): boolean {
  return (rows[row + START] ?? 0) <= offset && offset < (rows[row + END] ?? 0);
}

function pointAt(tree: Tree, offset: number): Point {
  const starts = lineStartsOf(tree);
  let row = 0;
  for (let beyond = starts.length; beyond - row > 1; ) {
    const middle = (row + beyond) >> 1;
    if ((starts[middle] ?? 0) <= offset) row = middle;
    else beyond = middle;
  }
  return { row, column: offset - (starts[row] ?? 0) };
}

function lineStartsOf(tree: Tree): number[] {
  if (tree.lineStarts) return tree.lineStarts;
  const starts = [0];
  for (let at = tree.text.indexOf("\n"); at !== -1; at = tree.text.indexOf("\n", at + 1)) starts.push(at + 1);
  tree.lineStarts = starts;
  return starts;
}
