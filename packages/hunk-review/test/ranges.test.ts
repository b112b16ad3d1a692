import { readFileSync } from "node:fs";
import { createRepo } from "@vetdiff/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { turnOf } from "./turn-of.js";

/** Lines that are all different, so that two versions make one hunk. The last may have no LF. */
const version = (name, minLength) =>
  fc
    .tuple(fc.array(fc.constantFrom("\n", "\r\n"), { minLength, maxLength: 6 }), fc.boolean())
    .map(([ends, open]) =>
      ends.map((end, at) => `${name}\xff${at}${open && at === ends.length - 1 ? "" : end}`),
    );
const step = fc.tuple(fc.constantFrom("accept", "reject"), fc.nat(), fc.nat(2));

test("decisions on random ranges keep every byte, and undo retraces them", async () => {
  const steps = fc.array(step, { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(
    version("old", 0),
    version("new", 1),
    steps,
    async (old, fresh, script) => {
      const fileOf = (lines) => ({ f: Buffer.from(`top\r\n${lines.join("")}`, "latin1") });
      const repo = createRepo({}).write(fileOf(old));
      const turn = turnOf(repo);
      await turn.snapshot();
      repo.write(fileOf(fresh));
      const disk = () => readFileSync(repo.path("f"));
      const now = async () => ({ disk: disk(), ids: await turn.ids() });

      // The model: each new line has the old lines that it stands for, and is decided by itself.
      const paired = Math.min(fresh.length - 1, old.filter((line) => line.endsWith("\n")).length);
      const slots = fresh.map((line, at) => ({
        old: at === fresh.length - 1 ? old.slice(paired) : at < paired ? [old[at]] : [],
        disk: [line],
      }));
      const history = [];
      for (const [action, pick, more] of script) {
        const pending = slots.filter((slot) => slot.old !== slot.disk);
        if (pending.length === 0) break;
        const chosen = pending.slice(pick % pending.length).slice(0, more + 1);
        const lineOf = (slot) => 2 + slots.slice(0, slots.indexOf(slot)).flatMap((each) => each.disk).length;
        const before = await now();
        history.unshift(before);
        await turn[action](before.ids, { lines: { from: lineOf(chosen[0]), to: lineOf(chosen.at(-1)) } });
        for (const slot of chosen) slot.old = slot.disk = action === "accept" ? slot.disk : slot.old;
        expect(disk()).toEqual(fileOf(slots.flatMap((slot) => slot.disk)).f);
      }
      if (slots.some((slot) => slot.old !== slot.disk)) {
        history.unshift(await now());
        await turn.reject();
      }
      expect(await now()).toEqual({ disk: fileOf(slots.flatMap((slot) => slot.old)).f, ids: [] });
      for (const state of history) {
        await turn.undoDecision();
        expect(await now()).toEqual(state);
      }
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 20, endOnFailure: true });
});
