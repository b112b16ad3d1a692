import fc from "fast-check";
import { expect, test } from "vitest";
import { batchBytes, packFiles, splitBatch } from "../src/model/pack.js";

const line = fc
  .tuple(fc.constantFrom("a", "é", "😀", "\x1b"), fc.oneof(fc.nat(60), fc.nat(3000)))
  .map(([unit, count]) => unit.repeat(count));
const file = (hunks, index) => ({
  path: `f${index}`,
  oldPath: `f${index}`,
  status: "modified",
  hunks: hunks.map((texts, at) => ({
    oldStart: at * 100,
    newStart: at * 100 + 1,
    lines: texts.map((text) => ({ kind: "added", text })),
  })),
});
const files = fc
  .array(fc.array(fc.array(line, { minLength: 1 }), { maxLength: 3 }), { maxLength: 4 })
  .map((all) => all.map(file));
const contentOf = (batches) =>
  batches
    .flat()
    .flatMap((part) => part.hunks.flat().map(({ text }) => text))
    .join("");

test("packing and splitting lose no file and no character, and keep to the limit", () => {
  const property = fc.property(files, fc.integer({ min: 1000, max: 20_000 }), (given, limit) => {
    const batches = packFiles([given.slice(0, 1), given.slice(1)], limit);
    expect(contentOf(batches)).toBe(
      given.flatMap((one) => one.hunks.flatMap((hunk) => hunk.lines.map(({ text }) => text))).join(""),
    );
    expect([...new Set(batches.flat().map((part) => part.file))]).toEqual(given);
    for (const batch of batches) {
      expect(batchBytes(batch)).toBeLessThanOrEqual(limit);
      expect(contentOf(splitBatch(batch) ?? [batch])).toBe(contentOf([batch]));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
