import { chmodSync, symlinkSync } from "node:fs";
import { createRepo } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { readUserContext, writeUserContext } from "../src/project/user-context.js";
import { projectOf } from "./project-of.js";

const FILE = ".ai-review/user-context.json";
const withFile = (text: string) => createRepo().write({ [FILE]: text });

test("sets, reads and clears", async () => {
  const repo = createRepo();
  const project = projectOf(repo);
  await writeUserContext(project, null);
  expect(repo.exists(".ai-review")).toBe(false);
  const context = 'A "bank"\r\n// é \u2028 😀';
  await writeUserContext(project, context);
  expect(JSON.parse(repo.read(FILE))).toEqual({
    format: 1,
    context,
    updated_at: expect.stringMatching(/Z$/),
  });
  await expect(writeUserContext(project, " ")).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
  expect(await readUserContext(project)).toBe(context);
  await writeUserContext(project, null);
  expect(await readUserContext(project)).toBeNull();
});

test.each([
  ['\ufeff{"context": "By hand",}\r\n', "By hand"],
  ['{"context": ""}', null],
  ["{}", null],
  ["", null],
])("reads %j", async (text, expected) => {
  expect(await readUserContext(projectOf(withFile(text)))).toBe(expected);
});

test.each([
  ["Plain text", "INVALID_SETTINGS"],
  ['{"text": "a"}', "INVALID_SETTINGS"],
  ['{"format": 2, "context": "a"}', "FORMAT_TOO_NEW"],
])("refuses %j, and can still replace it", async (text, code) => {
  const project = projectOf(withFile(text));
  await expect(readUserContext(project)).rejects.toMatchObject({ code });
  await writeUserContext(project, "New");
  expect(await readUserContext(project)).toBe("New");
});

test.each(["New", null])("leaves a read-only file alone when given %j", async (text) => {
  const repo = withFile('{"context": "Old"}');
  chmodSync(repo.path(FILE), 0o444);
  await expect(writeUserContext(projectOf(repo), text)).rejects.toMatchObject({ code: "READ_ONLY" });
  expect(await readUserContext(projectOf(repo))).toBe("Old");
});

test("reports a folder that it may not write in", async () => {
  const repo = withFile("{}");
  chmodSync(repo.path(".."), 0o755);
  chmodSync(repo.path(".ai-review"), 0o555);
  // Root may write anywhere, so it plays an ordinary user for a moment.
  const isRoot = process.getuid?.() === 0;
  if (isRoot) process.seteuid(65534);
  const error = await writeUserContext(projectOf(repo), "New").catch((error) => error);
  if (isRoot) process.seteuid(0);
  chmodSync(repo.path(".ai-review"), 0o755);
  expect(error).toMatchObject({ code: "READ_ONLY" });
});

test("replaces a symlink, not its target", async () => {
  const repo = createRepo().write({ "package.json": "{}", ".ai-review/a": "" });
  symlinkSync("../package.json", repo.path(FILE));
  await writeUserContext(projectOf(repo), "New");
  expect([repo.read("package.json"), await readUserContext(projectOf(repo))]).toEqual(["{}", "New"]);
});
