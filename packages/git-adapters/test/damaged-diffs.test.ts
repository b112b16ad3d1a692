import { encodeBytes, formatDiff, parseDiff } from "@vetdiff/core";
import { damagedText, runs, unlessRefused } from "@vetdiff/testkit/fuzz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { patchChange } from "../src/patch-change.js";

const HUNKS = "@@ -1,2 +1,2 @@\n a\n-b\n+NEW\n@@ -9 +9,2 @@\n z\n+NEW\n\\ No newline at end of file\n";
const GIT = `diff --git a/f b/f\nindex 1111111..2222222 100644\n--- a/f\n+++ b/f\n${HUNKS}`;
const MAIL = `From ${"a".repeat(40)} Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Go\n\n---\n f | 1 +\n 1 file changed\n\n`;
const SECOND =
  "diff --git a/f b/g\nrename from f\nrename to g\n--- a/f\n+++ b/g\n@@ -2 +2,2 @@\n NEW\n+more\n";
const SERIES = `${MAIL}${GIT}-- \n2.39\n\n${MAIL}${SECOND}`;
const DIFFS = [
  GIT + GIT.replaceAll("/f", "/h"),
  SERIES,
  `Only in old: x\n--- old/f\t2020-01-01\n+++ new/f\t2020-01-02\n${HUNKS}Binary files old/b and new/b differ\n`,
];
const DIFF_PIECES = [
  ...[...DIFFS, "old mode 100644\nnew mode 120000\ndeleted file mode 100644\n"].flatMap((diff) =>
    diff.split(/(?<=\n)/),
  ),
  '"',
  "\\",
  "9".repeat(30),
];

test("a damaged diff is refused, or read as hunks that add up and can be written out again", async () => {
  const texts = damagedText(fc.constantFrom(...DIFFS), DIFF_PIECES);
  const inputs = fc.oneof(
    { arbitrary: texts.map(encodeBytes), weight: 9 },
    { arbitrary: fc.uint8Array(), weight: 1 },
  );
  const property = fc.asyncProperty(inputs, async (bytes) => {
    const change = await unlessRefused(() => patchChange(bytes));
    if (!change) return;
    const hunks = change.files.flatMap((file) => file.hunks);
    for (const { lines, oldStart, oldLines, newStart, newLines } of hunks) {
      const without = (kind) => lines.filter((line) => line.kind !== kind).length;
      expect([without("added"), without("removed")]).toEqual([oldLines, newLines]);
      expect([oldStart, newStart].every((start) => Number.isSafeInteger(start) && start >= 0)).toBe(true);
    }
    const added = (files) =>
      files
        .flatMap((file) => file.hunks)
        .flatMap((hunk) => hunk.lines)
        .filter(({ kind }) => kind === "added")
        .map(({ text }) => text);
    expect(added(parseDiff(formatDiff(change.files)))).toEqual(added(change.files));
  });
  await fc.assert(property, {
    ...runs(1000),
    examples: [
      GIT.replace("+9,", `+${"9".repeat(30)},`),
      GIT.replace("--- a", "new mode 120000\n--- a"),
      SERIES.replace("rename to g\n", "$&new mode 120000\n"),
      `${SERIES}\\ No newline at end of file\n`,
    ].map((text) => [Buffer.from(text)]),
  });
  expect(() => parseDiff(GIT.replaceAll("\n", "\r"))).toThrow("its lines end in CR alone");
});
