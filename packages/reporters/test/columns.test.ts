import { expect, test } from "vitest";
import { columnsOf, sliceColumns, truncate, wrapText } from "../src/index.js";

const SAMPLES = ["plain words here", "漢字と 𠮷𠮷𠮷 かな", "👍🏽🇩🇪 ok ✅❤️", "ที่นี่ มีน้ำ x\u0301q\u0301"];

test("wide characters take two columns, and combining marks none", () => {
  expect(["abc", "漢字", "✅", "👍🏽", "e\u0301", "│…"].map(columnsOf)).toEqual([3, 4, 2, 2, 1, 2]);
});

test.each(SAMPLES)("%s is never cut too wide, nor inside a character", (text) => {
  const whole = columnsOf(text);
  for (let width = 2; width < whole; width++) {
    const cuts = [truncate(text, width), sliceColumns(text, whole - width, whole)];
    for (const cut of cuts) expect([width - 1, width]).toContain(columnsOf(cut));
    for (const line of [...cuts, ...wrapText(text, width)]) {
      expect(columnsOf(line)).toBeLessThanOrEqual(width);
      expect(line).not.toMatch(/^\p{M}|\p{Cs}/u);
    }
    expect(wrapText(text, width).join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
  }
  expect(truncate(text, whole)).toBe(text);
});

test("wrapping keeps blank lines and indentation", () => {
  expect(wrapText("one two three\n\n    four", 8)).toEqual(["one two", "three", "", "    four"]);
});
