import { expect, test } from "vitest";
import {
  attempt,
  escapeRegExp,
  fieldsOf,
  firstIndexWhere,
  folderOf,
  foldersAbove,
  formatBytes,
  groupBy,
  hashOf,
  listSome,
  memoize,
  numberOf,
  parseJson,
  plural,
  splitLines,
  withChecksum,
  withoutChecksum,
} from "../src/index.js";

test("groups keep the order of their items", () => {
  expect([...groupBy([1, 2, 3, 4], (n) => n % 2)]).toEqual([
    [1, [1, 3]],
    [0, [2, 4]],
  ]);
});

test("a value is computed once for its key, even when it is undefined", () => {
  const asked = [];
  const lookUp = memoize((key) => void asked.push(key));
  for (const key of ["a", "b", "a"]) lookUp(key);
  expect(asked).toEqual(["a", "b"]);
});

test("the hash is the SHA-256 of the values as a JSON list", () => {
  expect(hashOf()).toBe("4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945");
  expect(hashOf("ab", "c")).not.toBe(hashOf("a", "bc"));
});

test("a record is refused when it no longer fits its checksum", () => {
  const stored = withChecksum({ rounds: 1 });
  expect(withoutChecksum(stored)).toEqual({ rounds: 1 });
  expect(withoutChecksum({ ...stored, rounds: 2 })).toBeNull();
});

test("what another program sent is read without throwing", () => {
  expect([parseJson("{"), fieldsOf([1]), fieldsOf(null)]).toEqual([undefined, {}, {}]);
  expect([numberOf("12"), numberOf({ toString: 1 }), numberOf(null)]).toEqual([12, Number.NaN, Number.NaN]);
});

test("folders end in a slash, and the root is empty", () => {
  expect(foldersAbove("a/b/c.ts")).toEqual(["", "a/", "a/b/"]);
  expect([folderOf("a/b/c.ts"), folderOf("c.ts")]).toEqual(["a/b/", ""]);
});

test("lines are split as git splits them", () => {
  expect([splitLines("a\r\n\nb\n"), splitLines("")]).toEqual([["a\r", "", "b"], []]);
});

test("counts, sizes and lists are worded for people", () => {
  expect([plural(1, "file"), plural(1200, "entry", "entries")]).toEqual(["1 file", "1,200 entries"]);
  expect([512, 1536, 8 * 1024 ** 2].map(formatBytes)).toEqual(["512 B", "1.5 KB", "8 MB"]);
  expect(listSome(["a", "b", "c"], ", ", 2)).toBe("a, b, and 1 more");
});

test("an escaped text matches only itself", () => {
  const pattern = new RegExp(`^${escapeRegExp("a.b[0]")}$`);
  expect([pattern.test("a.b[0]"), pattern.test("axb0")]).toEqual([true, false]);
});

test("a binary search finds where a condition starts to hold", () => {
  const from = (limit: number) => firstIndexWhere([1, 3, 3, 7], (item) => item >= limit);
  expect([0, 3, 4, 8].map(from)).toEqual([0, 1, 3, 4]);
  expect(firstIndexWhere([], () => true)).toBe(0);
});

test("an attempt gives null only for a task that throws", () => {
  expect(attempt(() => 0)).toBe(0);
  expect(attempt(() => JSON.parse("{"))).toBeNull();
});
