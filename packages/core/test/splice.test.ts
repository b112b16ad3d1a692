import fc from "fast-check";
import { expect, test } from "vitest";
import { type LineEdit, reverseEdit, spliceLines } from "../src/index.js";

const lines = fc.array(fc.constantFrom("a\n", "\n", "\xff\r\n", "\0\n"), { maxLength: 3 });
const piece = fc.record({ kept: lines, old: lines, current: lines, taken: fc.boolean() });
const bytes = (text: string[]) => Buffer.from(text.join(""), "latin1");

test("any choice of edits gives exactly their bytes, and reversing them all gives the old ones", () => {
  const property = fc.property(fc.array(piece), fc.constantFrom("", "end", "end\n"), (pieces, end) => {
    const [old, current, wanted]: string[][] = [[], [], []];
    const edits = pieces.map((each): LineEdit => {
      const [oldFrom, newFrom] = [old.push("-\n", ...each.kept), current.push("-\n", ...each.kept)];
      wanted.push("-\n", ...each.kept, ...(each.taken ? each.current : each.old));
      return { oldFrom, newFrom, oldTo: old.push(...each.old), newTo: current.push(...each.current) };
    });
    const [before, after] = [bytes([...old, end]), bytes([...current, end])];
    const taken = edits.filter((_, at) => pieces[at].taken);
    expect(spliceLines(before, after, taken)).toEqual(bytes([...wanted, end]));
    expect(spliceLines(after, before, edits.map(reverseEdit))).toEqual(before);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
