// Reads a tree straight from tree-sitter's memory. Its own API crosses into WebAssembly for every property of
// every node, which costs twice the parse. The offsets are those of its `subtree.h` and `parser.h`: its version
// is pinned, and `tree.test.ts` compares each node with what the API says.
import { AFTER, END, FIELDS, FLAGS, HAS_ERROR, MISSING, NAMED, PARENT, ROW, START, TYPE } from "./table.js";

/** In words of four bytes. */
const LANGUAGE = { mostAliases: 9, slices: 16, entries: 17, metadata: 18, sequences: 21 };
const HEAP = { padding: 1, size: 4, errorCost: 8, children: 9, symbol: 10, bits: 11, production: 16 };
// A small leaf is packed into its slot, whose lowest bit says so. Any other slot points at the heap.
const INLINE_BITS = { inline: 1, visible: 2, named: 4, extra: 8, missing: 32 };
const HEAP_BITS = { visible: 1, named: 2, extra: 4, missing: 512 };
const SLOT_WORDS = 2;
/** A subtree that waits its turn: its slot, offset, alias, fields, and the row of its visible parent. */
const PENDING = 5;

/** The rows of the tree at this address. Hidden nodes give theirs to their children. */
export function flatten(buffer: ArrayBuffer, tree: number, nodes: number): Int32Array {
  const words = new Int32Array(buffer);
  const halves = new Uint16Array(buffer);
  const bytes = new Uint8Array(buffer);
  const language = (words[(tree >> 2) + SLOT_WORDS] ?? 0) >> 2;
  const mostAliases = halves[(language + LANGUAGE.mostAliases) * 2] ?? 0;
  const sequences = (words[language + LANGUAGE.sequences] ?? 0) >> 1;
  const slices = (words[language + LANGUAGE.slices] ?? 0) >> 1;
  const entries = words[language + LANGUAGE.entries] ?? 0;
  const metadata = words[language + LANGUAGE.metadata] ?? 0;

  const rows = new Int32Array(nodes * ROW);
  let length = 0;
  // Not by recursion, since a file of brackets is as deep as it is long.
  const pending = [tree >> 2, 0, 0, 0, -1];
  for (let top = PENDING; top > 0; ) {
    top -= PENDING;
    const slot = pending[top] ?? 0;
    let offset = pending[top + 1] ?? 0;
    const alias = pending[top + 2] ?? 0;
    let fields = pending[top + 3] ?? 0;
    let parent = pending[top + 4] ?? 0;

    const head = words[slot] ?? 0;
    const heap = head & INLINE_BITS.inline ? 0 : head >> 2;
    const bits = heap ? (words[heap + HEAP.bits] ?? 0) : head;
    const masks = heap ? HEAP_BITS : INLINE_BITS;
    if (alias || bits & masks.visible || length === 0) {
      const start = offset + ((heap ? words[heap + HEAP.padding] : bytes[slot * 4 + 6]) ?? 0);
      const size = (heap ? words[heap + HEAP.size] : bytes[slot * 4 + 7]) ?? 0;
      const isNamed = alias ? bytes[metadata + alias * 3 + 1] : bits & masks.named;
      const hasError = heap && words[heap + HEAP.errorCost] ? HAS_ERROR : 0;
      rows[length + TYPE] = alias || ((heap ? halves[(heap + HEAP.symbol) * 2] : bytes[slot * 4 + 1]) ?? 0);
      rows[length + FLAGS] = (isNamed ? NAMED : 0) | (bits & masks.missing ? MISSING | HAS_ERROR : hasError);
      rows[length + FIELDS] = fields;
      // The parser counts bytes of UTF-16.
      rows[length + START] = start >> 1;
      rows[length + END] = (start + size) >> 1;
      rows[length + PARENT] = parent;
      rows[length + AFTER] = length + ROW;
      fields = 0;
      parent = length;
      length += ROW;
    }

    const count = heap ? (words[heap + HEAP.children] ?? 0) : 0;
    if (count === 0) continue;
    const production = halves[(heap + HEAP.production) * 2 + 1] ?? 0;
    const firstEntry = entries + 4 * (halves[slices + production * 2] ?? 0);
    const lastEntry = firstEntry + 4 * (slices ? (halves[slices + production * 2 + 1] ?? 0) : 0);
    top += count * PENDING;
    while (pending.length < top) pending.push(0);
    // The children lie just before their parent. A comment or the like has no place in the grammar's rule.
    for (let child = heap - count * SLOT_WORDS, place = 0, at = top; child < heap; child += SLOT_WORDS) {
      const its = words[child] ?? 0;
      const itsHeap = its & INLINE_BITS.inline ? 0 : its >> 2;
      const isExtra = itsHeap ? (words[itsHeap + HEAP.bits] ?? 0) & HEAP_BITS.extra : its & INLINE_BITS.extra;
      let itsFields = isExtra ? 0 : fields;
      // An entry is a field's number, a place, and whether it only repeats a hidden child's entry.
      for (let entry = firstEntry; entry < lastEntry && !isExtra; entry += 4)
        if (bytes[entry + 2] === place && !bytes[entry + 3])
          itsFields = withField(itsFields, bytes[entry] ?? 0);
      at -= PENDING;
      pending[at] = child;
      pending[at + 1] = offset;
      pending[at + 2] =
        isExtra || !production ? 0 : (halves[sequences + production * mostAliases + place] ?? 0);
      pending[at + 3] = itsFields;
      pending[at + 4] = parent;
      if (!isExtra) place++;
      offset += itsHeap
        ? (words[itsHeap + HEAP.padding] ?? 0) + (words[itsHeap + HEAP.size] ?? 0)
        : (bytes[child * 4 + 6] ?? 0) + (bytes[child * 4 + 7] ?? 0);
    }
  }
  if (length !== rows.length) throw new Error("tree-sitter counted other nodes than its memory holds.");
  return withExtents(rows);
}

/** Keeps the innermost four. No grammar has 256 fields. */
function withField(fields: number, field: number): number {
  return (fields & 0xff) === field ? fields : (fields << 8) | field;
}

function withExtents(rows: Int32Array): Int32Array {
  for (let row = rows.length - ROW; row > 0; row -= ROW) {
    const parent = (rows[row + PARENT] ?? 0) + AFTER;
    rows[parent] = Math.max(rows[parent] ?? 0, rows[row + AFTER] ?? 0);
  }
  return rows;
}
