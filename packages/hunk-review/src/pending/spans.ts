import type { LineEdit } from "@vetdiff/core";
import { firstIndexWhere } from "@vetdiff/utils";
import type { LineSpan } from "../store/state.js";

// A file can have many thousands of hunks, so these functions use binary search.

/** The number of lines between two spans: 0 when they touch. */
export function gap(a: LineSpan, b: LineSpan): number {
  return Math.max(0, a[0] - b[1], b[0] - a[1]);
}

export function oldSpan({ oldFrom, oldTo }: LineEdit): LineSpan {
  return [oldFrom, oldTo];
}

export function newSpan({ newFrom, newTo }: LineEdit): LineSpan {
  return [newFrom, newTo];
}

/** The items that are at most `reach` lines from a span. Their own spans are in order, and do not nest. */
function within<T>(items: readonly T[], spanOf: (item: T) => LineSpan, span: LineSpan, reach = 0): T[] {
  return items.slice(
    firstIndexWhere(items, (item) => spanOf(item)[1] >= span[0] - reach),
    firstIndexWhere(items, (item) => spanOf(item)[0] > span[1] + reach),
  );
}

/** The items nearest to a span, several if they tie. They are in order, as for `within`. */
export function nearest<T>(items: readonly T[], spanOf: (item: T) => LineSpan, span: LineSpan): T[] {
  const next = firstIndexWhere(items, (item) => spanOf(item)[1] >= span[0]);
  const gaps = items.slice(Math.max(0, next - 1), next + 1).map((item) => gap(spanOf(item), span));
  return within(items, spanOf, span, Math.min(...gaps));
}

/** Makes a function that says whether any of these spans, in whatever order, touches another. */
export function touchesAny(spans: readonly LineSpan[]): (span: LineSpan) => boolean {
  let end = -1;
  const reaches = spans
    .toSorted((a, b) => a[0] - b[0])
    .map(([from, to]): LineSpan => {
      end = Math.max(end, to);
      return [from, end];
    });
  return ([from, to]) =>
    (reaches[firstIndexWhere(reaches, (reach) => reach[1] >= from)]?.[0] ?? Infinity) <= to;
}

/**
 * Those of the edits, which are in order, that overlap another of the same old lines. Edits that merely
 * touch do not, unless both insert at one place, where their order is unknown.
 */
export function overlapping(edits: readonly LineEdit[], b: LineEdit): LineEdit[] {
  return within(edits, oldSpan, oldSpan(b)).filter(
    (a) => (a.oldFrom === a.oldTo && b.oldFrom === b.oldTo) || (a.oldFrom < b.oldTo && b.oldFrom < a.oldTo),
  );
}

/** Makes a function that says where an old line's number lands once the edits above it are made. */
export function renumbering(edits: readonly LineEdit[]): (line: number) => number {
  const sorted = edits.toSorted((a, b) => a.oldTo - b.oldTo);
  const growth = [0];
  for (const { oldFrom, oldTo, newFrom, newTo } of sorted)
    growth.push((growth.at(-1) ?? 0) + newTo - newFrom - (oldTo - oldFrom));
  return (line) => line + (growth[firstIndexWhere(sorted, ({ oldTo }) => oldTo > line)] ?? 0);
}
