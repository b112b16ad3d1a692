import { readFileSync } from "node:fs";
import { createRepo } from "@vetdiff/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { contentsOf, turnOf } from "./turn-of.js";

const awkward = [
  "a\n",
  "b\n",
  "c\n",
  "\n",
  "a\r\n",
  "\r",
  "a",
  "\xef\xbb\xbf",
  "\xff\n",
  "@@ -1 +1 @@\n",
  "\\ No newline at end of file\n",
  "--- a\n",
  "$Id$\n",
];
const piece = fc.oneof(
  { weight: 40, arbitrary: fc.constantFrom(...awkward).map((content) => Buffer.from(content, "latin1")) },
  { weight: 1, arbitrary: fc.uint8Array({ maxLength: 6 }) },
);
const fate = fc.oneof(
  { weight: 3, arbitrary: fc.constant("keep") },
  { weight: 1, arbitrary: fc.array(piece, { maxLength: 2 }) },
);
const edited = fc
  .array(fc.tuple(piece, fate), { maxLength: 14, size: "max" })
  .map((pieces) => [
    Buffer.concat(pieces.map(([old]) => old)),
    Buffer.concat(pieces.flatMap(([old, next]) => (next === "keep" ? [old] : next))),
  ]);
const anything = fc.option(fc.uint8Array({ maxLength: 30 }), { freq: 2 });
const pairs = fc.array(
  fc.oneof({ weight: 4, arbitrary: edited }, { weight: 1, arbitrary: fc.tuple(anything, anything) }),
  { minLength: 25, maxLength: 25 },
);
const sideOf = (files, side) => Object.fromEntries(files.map((pair, index) => [`f${index}`, pair[side]]));

test("over arbitrary bytes, reject restores, any mix of decisions settles, and undo retraces each state", async () => {
  const property = fc.asyncProperty(pairs, fc.infiniteStream(fc.nat(4)), async (files, dice) => {
    const repo = createRepo({ ".gitattributes": "f* text=auto eol=crlf ident\n" }).write(sideOf(files, 0));
    const turn = turnOf(repo);
    const original = contentsOf(repo.dir);
    await turn.snapshot();
    repo.write(sideOf(files, 1));
    const now = async () => ({ disk: contentsOf(repo.dir), files: (await turn.changes()).files });
    const states = [await now()];

    await turn.reject();
    expect(contentsOf(repo.dir)).toEqual(original);
    await turn.undo();

    // Each hunk is decided in one of five rounds, by the id that it had at the start.
    const rounds = [[], [], [], [], []];
    for (const { id } of states[0].files.flatMap((file) => file.hunks)) rounds[dice.next().value].push(id);
    for (const [index, ids] of rounds.entries()) {
      if (ids.length === 0) continue;
      await (index % 2 ? turn.accept : turn.reject)(ids);
      states.push(await now());
    }
    expect(states.pop().files).toEqual([]);
    for (const state of states.reverse()) {
      await turn.undo();
      expect(await now()).toEqual(state);
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 8, endOnFailure: true });
});

test("no line that the person wrote between turns is taken by a bulk reject", async () => {
  const script = fc.array(fc.constantFrom("keep", "keep", "keep", "drop", "swap", "add"), {
    minLength: 16,
    maxLength: 16,
  });
  const start = fc.array(fc.constantFrom("a", "b", "}", ""), { maxLength: 10, size: "max" });
  const follow = (lines, steps, fresh) =>
    lines.flatMap(
      (line, at) =>
        ({ keep: [line], drop: [], swap: [fresh(at)], add: [line, fresh(at)] })[steps[at % steps.length]],
    );
  const property = fc.asyncProperty(
    fc.array(fc.tuple(start, script, script, script), { minLength: 60, maxLength: 60 }),
    async (cases) => {
      const history = cases.map(([lines, first, own, second]) => {
        const agents = follow(lines, first, (at) => (at % 2 ? "}" : `agent${at}`));
        const mine = follow(agents, own, (at) => `mine${at}`);
        const later = mine.flatMap((line, at) => (second[at % 16] === "add" ? [line, "}"] : [line]));
        return [lines, agents, mine, later].map((version) => version.map((line) => `${line}\n`).join(""));
      });
      const repo = createRepo({}).write(sideOf(history, 0));
      const turn = turnOf(repo);
      await turn.prompt();
      repo.write(sideOf(history, 1));
      await turn.stop();
      repo.write(sideOf(history, 2));
      await turn.prompt();
      repo.write(sideOf(history, 3));
      await turn.reject();
      const own = (content) => content.match(/mine\d+/g);
      history.forEach((versions, index) => {
        expect(own(readFileSync(repo.path(`f${index}`), "utf8")), JSON.stringify(versions)).toEqual(
          own(versions[2]),
        );
      });
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 4, endOnFailure: true });
});
