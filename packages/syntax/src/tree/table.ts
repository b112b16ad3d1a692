/** A syntax tree as plain data: one row of numbers for each node, in the order of the text, the outer first. */
export interface NodeTable {
  rows: Int32Array;
  /** The grammar's names, by the numbers in `TYPE` and `FIELDS`. */
  types: readonly string[];
  fields: readonly (string | null)[];
}

// The columns.
export const TYPE = 0;
export const FLAGS = 1;
/** The fields of its parent that it stands in, one in each byte. */
export const FIELDS = 2;
/** Offsets in the text. */
export const START = 3;
export const END = 4;
/** Offsets in `rows`. The root's parent is -1, and `AFTER` is the first row that is no descendant. */
export const PARENT = 5;
export const AFTER = 6;
export const ROW = 7;

// The flags.
export const NAMED = 1;
export const MISSING = 2;
export const HAS_ERROR = 4;
