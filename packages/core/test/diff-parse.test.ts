import { spawnSync } from "node:child_process";
import { chmodSync, symlinkSync, writeFileSync } from "node:fs";
import { createRepo, type Repo } from "@vetdiff/testkit";
import { beforeAll, describe, expect, test } from "vitest";
import { applyHunks, type FileDiff, formatDiff, parseDiff } from "../src/index.js";

const long = (word: string) => Array.from({ length: 20 }, (_, n) => `${word} ${n}\n`).join("");
const outline = (files: FileDiff[]) => files.map((file) => `${file.status} ${file.path}`);
const SMALL = "--- a/x\n+++ b/x\n@@ -1,3 +1,3 @@\n a\n \n-b\n+c\n";

describe("git's forms", () => {
  let repo: Repo;
  let plain: Buffer;
  beforeAll(() => {
    repo = createRepo({
      "a b/c d": "1\n",
      crlf: "a\r\nb\r\n",
      gone: "x",
      link: "text\n",
      old: long("old"),
      run: "go\n",
      src: long("src"),
    });
    repo.write({
      "a b/c d": "2",
      'café "\t': "new\n",
      crlf: "a\r\nc\r\n",
      empty: "",
      gone: null,
      link: null,
      old: null,
    });
    repo.write({
      "image.png": Buffer.of(0, 1, 2),
      "new name": long("old"),
      src: `${long("src")}more\n`,
      twin: long("src"),
    });
    symlinkSync("target", repo.path("link"));
    chmodSync(repo.path("run"), 0o755);
    repo.stage().git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},vendor`);
    repo.git(
      "commit",
      "-qm",
      `Change\n\nOnly in tests: this.\n\ndiff --git a/x b/x\n${SMALL}`,
      "--cleanup=verbatim",
    );
    plain = repo.gitBytes("diff", "-C", "HEAD^", "HEAD");
  });

  test("every kind of file", () => {
    const files = parseDiff(plain);
    expect(
      files.map((f) => [f.status, f.oldPath, f.path, f.oldMode, f.newMode, f.binary, f.hunks.length]),
    ).toEqual([
      ["modified", "a b/c d", "a b/c d", "100644", "100644", false, 1],
      ["added", 'café "\t', 'café "\t', null, "100644", false, 1],
      ["modified", "crlf", "crlf", "100644", "100644", false, 1],
      ["added", "empty", "empty", null, "100644", false, 0],
      ["deleted", "gone", "gone", "100644", null, false, 1],
      ["added", "image.png", "image.png", null, "100644", true, 0],
      ["modified", "link", "link", "100644", "120000", false, 1],
      ["renamed", "old", "new name", null, null, false, 0],
      ["modified", "run", "run", "100644", "100755", false, 0],
      ["modified", "src", "src", "100644", "100644", false, 1],
      ["copied", "src", "twin", null, null, false, 0],
      ["added", "vendor", "vendor", null, "160000", false, 1],
    ]);
    expect(applyHunks("a\r\nb\r\n", files[2]?.hunks ?? [])).toBe("a\r\nc\r\n");
    expect(applyHunks("text\n", files[6]?.hunks ?? [])).toBe("target");
  });

  test.each([
    ["diff", "--no-prefix", "HEAD^", "HEAD"],
    ["diff", "--src-prefix=before/", "--dst-prefix=after/", "HEAD^", "HEAD"],
    ["diff", "--src-prefix=c/", "--dst-prefix=i/", "HEAD^", "HEAD"],
    ["diff", "--color=always", "HEAD^", "HEAD"],
    ["show", "--stat", "-p", "--color=always"],
    ["show", "--oneline"],
    ["format-patch", "-1", "--stdout", "--no-binary"],
  ])("git %s %s %s reads the same", (command, ...args) => {
    expect(parseDiff(repo.gitBytes(command, "-C", ...args))).toEqual(parseDiff(plain));
  });

  test("a binary patch is a binary file", () => {
    const files = parseDiff(repo.gitBytes("format-patch", "-C", "-1", "--stdout"));
    expect(outline(files)).toEqual(outline(parseDiff(plain)));
    expect(files[5]?.binary).toBe(true);
  });

  test.each<[string, (text: string) => string | Buffer]>([
    ["a BOM", (text) => Buffer.from(`\ufeff${text}`)],
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["a Markdown fence", (text) => `\`\`\`diff\n${text}\`\`\`\n`],
    ["UTF-16 and CRLF", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
    ["big-endian UTF-16 and no BOM", (text) => Buffer.from(text, "utf16le").swap16()],
  ])("saved with %s, it reads the same", (_, save) => {
    expect(parseDiff(save(plain.toString()))).toEqual(parseDiff(plain));
  });

  test("git applies what formatDiff writes", () => {
    const patch = repo.path("../written.patch");
    writeFileSync(patch, formatDiff(parseDiff(repo.gitBytes("diff", "-C", "--full-index", "HEAD^", "HEAD"))));
    repo.git("read-tree", "HEAD^");
    repo.git("apply", "--cached", patch);
    expect(repo.git("write-tree")).toBe(repo.git("rev-parse", "HEAD^{tree}"));
  });
});

test("a series becomes one entry a path, in either order of git log", () => {
  const repo = createRepo({ a: long("a"), undone: "1\n" });
  repo.commit({ a: `top\n${long("a")}`, brief: "x\n", undone: "2\n" });
  repo.commit({ a: null, b: `top\n${long("a")}end\n`, brief: null, undone: "1\n" });
  for (const args of [
    ["format-patch", "--stdout"],
    ["log", "-p"],
    ["log", "-p", "--reverse"],
  ]) {
    const files = parseDiff(repo.gitBytes(...args, "HEAD~2.."));
    expect(outline(files)).toEqual(["renamed b"]);
    expect(applyHunks(long("a"), files[0]?.hunks ?? [])).toBe(repo.read("b"));
  }
});

test("diff -u, with and without -N", () => {
  const repo = createRepo().write({
    "v1/s/a b": "1\n",
    "v2/s/a b": "2\n",
    "v1/gone": "x\n",
    "v2/new": "y\n",
    "v1/z": "\0a",
    "v2/z": "\0b",
  });
  const run = (...args: string[]) =>
    parseDiff(spawnSync("diff", args, { cwd: repo.dir, env: { ...repo.env, TZ: "EST5" } }).stdout);
  const expected = ["deleted gone", "added new", "modified s/a b", "modified z"];
  expect(outline(run("-ruN", "v1", "v2"))).toEqual(expected);
  expect(outline(run("-ru", "v1", "v2"))).toEqual(expected);
  expect(run("-ru", "v1", "v2").map((file) => [Boolean(file.unreadable), file.binary])).toEqual([
    [true, false],
    [true, false],
    [false, false],
    [false, true],
  ]);
  repo.write({ "s/x.orig": "1\n", "s/x": "2\n" });
  expect(outline(run("-u", "s/x.orig", "s/x"))).toEqual(["modified s/x"]);
});

test("blank input is no change, and a blank context line may lose its space", () => {
  expect(parseDiff("")).toEqual([]);
  expect(parseDiff("\ufeff \r\n\n")).toEqual([]);
  expect(parseDiff(SMALL.replace("\n \n", "\n\n"))).toEqual(parseDiff(SMALL));
});

test.each([
  ["prose", "\nhello\n", 2],
  ["a cut hunk", SMALL.slice(0, -3), 6],
  ["a short hunk", SMALL.replace("+c\n", "diff --git a/y b/y\n"), 7],
  ["a long hunk", `${SMALL}+d\n`, 8],
  ["a long hunk after a blank line", `${SMALL}\n+d\n`, 9],
  ["text after a hunk", `${SMALL}[truncated]\n`, 8],
  ["a hunk with no file", "@@ -1 +1 @@\n-a\n+b\n", 1],
  ["overlapping hunks", `${SMALL}@@ -2 +2 @@\n-a\n+b\n`, 8],
  ["a header with no hunk", "--- a/x\n+++ b/x\n", 2],
  ["a cut header", `${SMALL}diff --git a/y b/y\nindex 1234567..89abcde 100644\n`, 9],
  ["a combined diff", `${SMALL}diff --cc y\n`, 8],
  ["a diff that is not unified", "Only in a: x\ndiff -r a/y b/y\n1c1\n< a\n---\n> b\n", 3],
  ["patches that disagree", SMALL + SMALL, 8],
])("%s is refused", (_, text, line) => {
  const error = { code: "DIFF_INVALID", message: expect.stringContaining(`at line ${line}:`) };
  expect(() => parseDiff(text)).toThrow(expect.objectContaining(error));
});

test("hunks apply exactly or not at all", () => {
  const hunks = parseDiff(SMALL)[0]?.hunks ?? [];
  expect(applyHunks("a\n\nb\nrest", hunks)).toBe("a\n\nc\nrest");
  for (const text of ["", "a\n\nb", "top\na\n\nb\n", "a\r\n\r\nb\r\n"])
    expect(applyHunks(text, hunks)).toBeNull();
  expect(applyHunks("a", parseDiff("--- x\n+++ x\n@@ -1,0 +2 @@\n+b\n")[0]?.hunks ?? [])).toBeNull();
});

test("spaces after a header's name are not part of it", () => {
  expect(parseDiff("--- a/x.json  \n+++ b/x.json  \n@@ -1 +1 @@\n-a\n+b\n")[0].path).toBe("x.json");
});
