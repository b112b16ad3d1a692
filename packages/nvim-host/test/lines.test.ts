import { createRepo, Repo, scratchDir } from "@vetdiff/testkit";
import { expect, it } from "vitest";
import { onEachNeovim, startEditor } from "./editor.js";

const BASE = [..."abcdefgh"];

/** Seeded, so that a failure comes again. */
function editsOfBase(count: number): string[][] {
  let seed = 1;
  const next = () => {
    seed = (seed * 48271) % 2147483647;
    return seed % 9;
  };
  return Array.from({ length: count }, (_, side) =>
    BASE.flatMap((line) => [[], [`${line}${side}`], [`${line}${side}`, line]][next()] ?? [line]),
  );
}

onEachNeovim("lines", (bin) => {
  it("merges without losing an edit, and follows a span through edits", async () => {
    const editor = await startEditor(bin, new Repo(scratchDir(), createRepo().env));
    const sides = editsOfBase(600);
    const results = await editor.lua(
      `local lines, base, sides = require("vetdiff.lines"), ...
      local results = {}
      for at = 2, #sides do
        local mine, spans = sides[at], {}
        for row = 1, #base do
          spans[row] = { lines.follow({ from = row - 1, to = row }, lines.diff(base, mine)) }
        end
        local alone = { lines.merge(base, mine, base), lines.merge(base, base, mine), (lines.merge(base, mine, mine)) }
        table.insert(results, { alone, spans, lines.merge(base, mine, sides[at - 1]) })
      end
      return results`,
      BASE,
      sides,
    );
    expect(results).toHaveLength(599);
    for (const [at, [alone, spans, merged, conflicts]] of results.entries()) {
      const [theirs, mine] = [sides[at], sides[at + 1]];
      expect(alone).toEqual([mine, mine, mine]);
      expect(merged.filter((line) => line.startsWith("<"))).toHaveLength(conflicts);
      const kept = BASE.filter((line) => mine.includes(line) && theirs.includes(line));
      const added = [...mine, ...theirs].filter((line) => !BASE.includes(line));
      const wanted = [...kept, ...added].sort();
      if (conflicts === 0) expect(merged.toSorted()).toEqual(wanted);
      else expect(merged).toEqual(expect.arrayContaining(wanted));
      const found = spans.map(([from, to, edited]) => (edited ? "edited" : mine.slice(from, to).join()));
      expect(found).toEqual(BASE.map((line) => (mine.includes(line) ? line : "edited")));
    }
  });
});
