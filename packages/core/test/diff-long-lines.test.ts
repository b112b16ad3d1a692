import { unlessRefused } from "@vetdiff/testkit/fuzz";
import { expect, test } from "vitest";
import { parseDiff } from "../src/index.js";

const HUNKS = "@@ -1,2 +1,2 @@\n a\n-b\n+NEW\n@@ -9 +9,2 @@\n z\n+NEW\n\\ No newline at end of file\n";

// Each of these takes minutes or more if the work grows with the square of the line.
test.each([
  ["diff --git ", "a "],
  ["Binary files ", "a and "],
  ["File ", "a is a b while file "],
  ["Submodule ", "a 1..2 ("],
  ["--- a", " "],
])("a diff with a long line that starts %j ends", async (start, piece) => {
  const line = `${start}${piece.repeat(1_000_000 / piece.length)}!`;
  const files = await unlessRefused(() => parseDiff(`${line}\n+++ b\n${HUNKS}`));
  expect(files?.length).toBe(start === "--- a" ? 1 : undefined);
});
