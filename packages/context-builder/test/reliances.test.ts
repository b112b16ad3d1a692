import { expect, test } from "vitest";
import { changed, contextOf, gap } from "./code-change.js";

const filler = "    work()\n".repeat(700);
const FILES = {
  "a.py": `from b import small, big\nclass A:\n  def f(self):\n    first()\n${filler}    small(big("OLD"))\n  def other(self):\n    apart()\n`,
  "b.py": `def small():\n    return "OLD"\n${gap("#")}def big():\n${filler}    last()\n\ndef unused():\n    aside()\n`,
};

async function holdsAfter(path, edit, budget = 20_000) {
  const repo = changed(FILES);
  const { reliances } = await (await contextOf(repo)).gather(budget);
  const stored = JSON.stringify(reliances.get("a.py"));
  expect(stored).not.toMatch(/small|big|work/);
  const { code } = await contextOf(repo.stage({ [path]: edit(repo.read(path)) }));
  return (await Promise.all(JSON.parse(stored).map(code.holds))).every(Boolean);
}

test.each([
  ["a definition that only the diff showed", "b.py", (text) => text.replace("NEW", "NEWER")],
  ["the part of a definition that was cut", "b.py", (text) => text.replace("last()", "later()")],
  ["a line added at a definition's end", "b.py", (text) => text.replace("last()", "last()\n    more()")],
  ["a new decorator", "b.py", (text) => text.replace("def big", "@cached\ndef big")],
  ["the far end of the enclosing function", "a.py", (text) => text.replace("first()", "sooner()")],
  ["a deleted file", "b.py", () => null],
])("%s breaks a reliance, whatever the budget", async (_, path, edit) => {
  expect(await holdsAfter(path, edit)).toBe(false);
  expect(await holdsAfter(path, edit, 0)).toBe(false);
});

test.each([
  ["moved lines", "b.py", (text) => `import os\n\n${text}`],
  ["CRs", "b.py", (text) => text.replaceAll("\n", "\r\n")],
  ["CRs with an edit elsewhere", "b.py", (text) => `import os\n${text}`.replaceAll("\n", "\r\n")],
  ["an unrelated function", "b.py", (text) => text.replace("aside", "away")],
  ["another method of the changed class", "a.py", (text) => text.replace("apart", "away")],
])("%s break none", async (_, path, edit) => {
  expect(await holdsAfter(path, edit)).toBe(true);
});

test("an unchanged file needs no parser", async () => {
  const repo = changed(FILES);
  const { reliances } = await (await contextOf(repo)).gather();
  const { code } = await contextOf(repo, (ports) => ({ ...ports, syntax: null }));
  expect(await Promise.all(reliances.get("a.py").map(code.holds))).toEqual([true, true, true]);
});
