import { expect, test } from "vitest";
import { buildProjectContext, createInstructionFinder } from "../src/index.js";
import { memoryTree, redact } from "./memory-tree.js";

const defaults = {
  projectContext: [],
  maxContextBytes: 1000,
  manifestIfTrackedBytesUnder: 0,
  manifestMaxFraction: 0.5,
};
const tree = memoryTree({
  "a.md": "A hunter2",
  "big.md": "x".repeat(2000),
  "c.md": "C",
  "logo.png": "\0\x01\x02",
  "z.json": "{}",
});
const build = (options, from = tree) => buildProjectContext(from, { ...defaults, ...options }, redact);

test("globs are taken in order and once each, and what does not fit gets a placeholder and is listed", async () => {
  const context = await build({ projectContext: ["z.json", "*"] });
  expect(context.text.split("\n\n")).toEqual([
    "File: z.json\n{}",
    "File: a.md\nA [REDACTED:test]",
    "File: big.md\n[omitted: over the context budget]",
    "File: c.md\nC",
    "Omitted for lack of room (1 file): big.md",
  ]);
  expect(context.notices).toEqual([expect.stringContaining("did not fit")]);
});

test("a glob that matches nothing, and a diff without trees, are noticed", async () => {
  expect((await build({ projectContext: ["*.rst"] })).notices[0]).toContain(
    '"*.rst" matches no tracked file',
  );
  expect((await build({ projectContext: ["*"] }, null)).notices[0]).toContain("no project context");
});

test("the manifest comes first, only in a small tree, and within its share", async () => {
  const small = { projectContext: ["c.md"], manifestIfTrackedBytesUnder: 5000 };
  expect((await build(small)).text).toMatch(
    /^Manifest of tracked files \(5\):\na\.md\nbig\.md\n[\s\S]*File: c\.md/,
  );
  expect((await build({ ...small, manifestIfTrackedBytesUnder: 2000 })).text).toBe("File: c.md\nC");
  const [manifest] = (await build({ ...small, manifestMaxFraction: 0.06 })).text.split("\n\n");
  expect(manifest).toMatch(/\[4 more not listed\]$/);
  expect(manifest.length).toBeLessThanOrEqual(60);
});

test("a path gets the instruction files above it and the rules that match it", async () => {
  const files = memoryTree({
    "AGENTS.md": "Root",
    "CLAUDE.md": "@AGENTS.md",
    "api/CLAUDE.md": "Api hunter2",
    "web/AGENTS.md": "Web",
  });
  const find = createInstructionFinder(
    { files, instructions: [{ paths: ["*.sql"], text: "Sql" }] },
    redact,
    () => {},
  );
  const texts = async (path) => (await find(path)).map(({ text }) => text);
  expect(await texts("api/db/q.sql")).toEqual(["Root", "Api [REDACTED:test]", "Sql"]);
  expect(await texts("main.ts")).toEqual(["Root"]);
});
