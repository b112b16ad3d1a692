import { parseDiff } from "@vetdiff/core";
import { expect, test } from "vitest";
import { createKeys } from "../src/cache/keys.js";

test("changes that differ only in a line's sign have different keys", () => {
  const keyOf = (hunk: string) => {
    const change = { files: parseDiff(`--- a/f\n+++ b/f\n${hunk}`), trees: null };
    return createKeys({ job: { change, limits: {} } } as never, { briefing: {} } as never, "m").wholeChange;
  };
  expect(keyOf("@@ -1 +1,2 @@\n-x\n+y\n+z\n")).not.toBe(keyOf("@@ -1,2 +1 @@\n-x\n-y\n+z\n"));
});
