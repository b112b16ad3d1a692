import { expect, test } from "vitest";
import { gap, nearest, oldSpan, overlapping, renumbering, touchesAny } from "../src/pending/spans.js";

const edit = (oldFrom, oldTo, newFrom, newTo) => ({ oldFrom, oldTo, newFrom, newTo });
// An insertion, a change that is cut in two, a removal, and a change that grows.
const EDITS = [
  edit(1, 1, 1, 3),
  edit(4, 5, 6, 7),
  edit(5, 7, 7, 9),
  edit(11, 13, 13, 13),
  edit(14, 15, 14, 18),
];
const SPANS = Array.from({ length: 18 }, (_, to) =>
  Array.from({ length: to + 1 }, (_, from) => [from, to]),
).flat();

test("searching by halves finds what looking at every edit does", () => {
  const touches = touchesAny([
    [6, 12],
    [1, 1],
    [7, 8],
  ]);
  for (const span of SPANS) {
    const gaps = EDITS.map((each) => gap(oldSpan(each), span));
    const least = EDITS.filter((_, at) => gaps[at] === Math.min(...gaps));
    expect(nearest(EDITS, oldSpan, span), `${span}`).toEqual(least);
    expect(touches(span), `${span}`).toBe(gap([6, 12], span) === 0 || gap([1, 1], span) === 0);
  }
  expect([nearest([], oldSpan, [0, 1]), touchesAny([])([0, 1])]).toEqual([[], false]);
});

test("edits that touch do not overlap, unless both insert", () => {
  const met = (from, to) => overlapping(EDITS, edit(from, to, 0, 0)).map(({ oldFrom }) => oldFrom);
  expect([met(1, 1), met(0, 1), met(0, 2), met(5, 5), met(4, 6), met(7, 11), met(12, 12)]).toEqual([
    [1],
    [],
    [1],
    [],
    [4, 5],
    [],
    [11],
  ]);
});

test("a line moves by the edits that end at or above it", () => {
  expect([0, 1, 4, 12, 13, 15, 20].map(renumbering(EDITS))).toEqual([0, 3, 6, 14, 13, 18, 23]);
});
