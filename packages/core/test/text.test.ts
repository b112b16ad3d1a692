import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeBytes, decodeDocument, encodeBytes, makeVisible, pathMatcher } from "../src/index.js";

test("any bytes survive decoding", () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc.string({ unit: "binary" }).map((text) => Buffer.from(text)),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    const bytes = Buffer.concat(pieces);
    expect(encodeBytes(decodeBytes(bytes))).toEqual(bytes);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each([
  ["UTF-8 with a BOM", Buffer.from("\ufeffcafé = 1\r\nmore = yes, please\r\n")],
  ["UTF-16LE", Buffer.from("\ufeffcafé = 1\r\nmore = yes, please\r\n", "utf16le")],
  ["UTF-16BE without a BOM", Buffer.from("café = 1\nmore = yes, please\n", "utf16le").swap16()],
  ["Windows-1252", Buffer.from("café = 1\nmore = yes, please\n", "latin1")],
])("a document in %s reads as plain text", (_, bytes) => {
  expect(decodeDocument(bytes)).toBe("café = 1\nmore = yes, please\n");
});

test("controls, bidi marks and stray bytes are spelled out, and real text is not", () => {
  expect(makeVisible("a\x1b[2J\x9b\r\u202e\u{e0041}\udce9\tü日本😀\r\n")).toBe(
    "a<U+001B>[2J<U+009B><U+000D><U+202E><U+E0041><0xE9>\tü日本😀\n",
  );
});

test.each([
  [["src"], "src/a/b.ts", true],
  [["src"], "srcs/b.ts", false],
  [["app/[id]/p.ts"], "app/[id]/p.ts", true],
  [["**/*.md"], ".github/a\nb.md", true],
  [["*.md"], "docs/a.md", false],
  [["docs/**", "!docs/keep.md"], "docs/keep.md", false],
  [[""], "a", false],
])("globs %j on %j give %s", (globs, path, expected) => {
  expect(pathMatcher(globs)(path)).toBe(expected);
});
