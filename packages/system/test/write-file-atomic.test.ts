import { chownSync, statSync, writeFileSync } from "node:fs";
import { scratchDir } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { writeFileAtomic } from "../src/write-file-atomic.js";

test.runIf(process.geteuid?.() === 0)("a file that root replaces keeps its owner and mode", async () => {
  const path = `${scratchDir()}/settings.json`;
  writeFileSync(path, "{}", { mode: 0o600 });
  chownSync(path, 1234, 5678);
  await writeFileAtomic(path, "[]");
  expect(statSync(path)).toMatchObject({ uid: 1234, gid: 5678, mode: 0o100600 });
});
