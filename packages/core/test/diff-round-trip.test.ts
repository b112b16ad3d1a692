import { execFileSync } from "node:child_process";
import { createRepo, type Repo } from "@vetdiff/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyHunks, decodeBytes, encodeBytes, type FileDiff, formatDiff, parseDiff } from "../src/index.js";

/** Paths and their contents, both as lossless strings. */
type State = Map<string, string>;

const anyBytes = fc.uint8Array({ maxLength: 6 }).map(decodeBytes);
const syntax = [
  "",
  "\r",
  "-- ",
  "- ",
  "--",
  "++ b/x",
  "-- a/x",
  "@@ -1 +1 @@",
  "\\ No newline",
  "\u001b[31mx",
  "\ufeff",
];
const line = fc.oneof(fc.constantFrom(...syntax, "diff --git a/x b/x"), fc.nat(30).map(String), anyBytes);
const name = fc
  .array(fc.oneof(fc.constantFrom(" ", " b", '"', "\\", "\t", "\n", "\r", "é", " and ", "x/y"), anyBytes), {
    maxLength: 4,
  })
  .map((parts) => `n${parts.join("")}`.replaceAll("\0", "").replaceAll("/", "/d"));
const edit = fc.record({
  splices: fc.array(fc.tuple(fc.nat(40), fc.nat(3), fc.array(line, { maxLength: 3 })), { maxLength: 3 }),
  action: fc.constantFrom("edit", "edit", "edit", "edit", "rename", "remove"),
});
const history = fc.array(
  fc.record({
    name,
    lines: fc.array(line, { maxLength: 40, size: "max" }),
    edits: fc.array(edit, { minLength: 3, maxLength: 3 }),
  }),
  { minLength: 1, maxLength: 5 },
);

test("parsing git's diff and applying it gives the new bytes, alone, in a series and written again", () => {
  const repo = createRepo();
  let run = 0;
  const property = fc.property(history, (files) => {
    const states: State[] = [new Map(), new Map(), new Map(), new Map()];
    files.forEach(({ name, lines: start, edits }, index) => {
      const lines = [...start];
      let path = `${index}${name}`;
      const save = (step: number) => states[step]?.set(normal(path), normal(lines.join("\n")));
      save(0);
      edits.forEach(({ splices, action }, step) => {
        for (const [at, count, added] of splices) lines.splice(at, count, ...added);
        if (action === "rename") path = `r${path}`;
        if (action !== "remove") save(step + 1);
      });
    });
    const branch = `run${run++}`;
    importStates(repo, branch, states);
    const [first = new Map(), , , last] = states;
    const diff = repo.gitBytes(
      "diff",
      "--text",
      "-M",
      run % 2 ? "--no-prefix" : "-U1",
      `${branch}~3`,
      branch,
    );
    const parsed = parseDiff(diff);
    expect(applyAll(first, parsed)).toEqual(last);
    expect(parseDiff(encodeBytes(formatDiff(parsed)))).toEqual(parsed);

    const series = repo.gitBytes("format-patch", "--text", "--stdout", `${branch}~3..${branch}`);
    const composed = parseDiff(series);
    expect(applyAll(first, composed)).toEqual(last);
    if (!composed.length) return;
    repo.git("read-tree", `${branch}~3`);
    feed(repo, ["apply", "--cached"], formatDiff(composed));
    expect(repo.git("diff", "--cached", "--raw", branch)).toBe("");
  });
  fc.assert(property, { seed: 20_260_101, numRuns: 60 });
});

function applyAll(before: State, files: FileDiff[]): Map<string, string | null> {
  const after = new Map<string, string | null>(before);
  for (const file of files)
    if (file.status === "renamed" || file.status === "deleted") after.delete(file.oldPath);
  for (const file of files) {
    const text = applyHunks(file.status === "added" ? "" : (before.get(file.oldPath) ?? ""), file.hunks);
    if (file.status !== "deleted" || text !== "") after.set(file.path, text);
  }
  return after;
}

/** Commits through fast-import, since not every file system takes every name. */
function importStates(repo: Repo, branch: string, states: State[]): void {
  const octal = (path: string) =>
    [...encodeBytes(path)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  const commits = states.map((state) => {
    const files = [...state].map(
      ([path, text]) => `M 100644 inline "${octal(path)}"\ndata ${encodeBytes(text).length}\n${text}\n`,
    );
    return `commit refs/heads/${branch}\ncommitter T <t@example.invalid> 1 +0000\ndata 4\nStep\ndeleteall\n${files.join("")}\n`;
  });
  feed(repo, ["fast-import", "--quiet"], commits.join(""));
}

function feed(repo: Repo, args: string[], text: string): void {
  execFileSync("git", args, { cwd: repo.dir, env: repo.env, input: encodeBytes(text), stdio: "pipe" });
}

/** Stray bytes that meet may form a character. */
function normal(text: string): string {
  return decodeBytes(encodeBytes(text));
}
