import { expect, test } from "vitest";
import { formatReview } from "../src/index.js";
import { CONTROLS, issue, RAW_CONTROL, review, reviewFilledWith } from "./samples.js";

const DIFF = `diff --git a/src/old.ts b/src/sum.ts
rename from src/old.ts
rename to src/sum.ts
--- a/src/old.ts
+++ b/src/sum.ts
@@ -9,3 +9,3 @@
 before
-removed
+added
 after
`;
const html = (value) => formatReview(value, { format: "html" });

test("each issue stands once, by its lines on its side, above the diff, or below it with its own lines", () => {
  const issues = [
    issue({ id: "new" }),
    issue({ id: "old", side: "old", file: "src/old.ts" }),
    issue({ id: "span", line_start: 10, line_end: 1e9 }),
    issue({ id: "whole", line_start: null, line_end: null }),
    issue({ id: "far", line_start: 90, line_end: 90, frame: { line_start: 90, lines: ["distant"] } }),
    issue({ id: "other", file: "b.ts", frame: null }),
  ];
  const page = html({ ...review({ issues }), diff: DIFF });
  const order = [...page.matchAll(/id="(issue-\w+)"|<(?:span|ins|del)>(\w+)<\/\w+><\/div>/g)];
  expect(order.map((match) => match[1] ?? match[2]).join(" ")).toBe(
    "issue-whole before removed issue-old added issue-new after issue-span issue-far distant issue-other",
  );
  expect(page.match(/outside the diff/g)).toHaveLength(2);
  expect(page).toContain("renamed from src/old.ts");
});

test("with no diff, or a damaged one, an issue shows its own lines", () => {
  for (const diff of [undefined, "@@ -1 +1 @@\n"]) {
    const page = html({ ...review(), diff });
    expect(page).toContain("total += items[i];");
    expect(page).not.toContain("outside the diff");
    expect(page.includes("could not be read")).toBe(diff !== undefined);
  }
});

test("code is coloured by its language, with CRLF line endings too", () => {
  expect(html({ ...review(), diff: DIFF.replace("added", "return a < b;\r") })).toContain(
    '<ins><i class="keyword">return</i> a &lt; b;</ins>',
  );
});

test("every unread file is named, and an incomplete review never says that it found nothing", () => {
  const coverage = Array.from({ length: 30 }, (_, n) => ({
    file: `f${n}.ts`,
    status: "failed",
    reason: `r${n}`,
  }));
  const page = html(review({ verdict: "incomplete", issues: [], coverage }));
  for (const { file } of coverage) expect(page).toContain(`>${file}<`);
  expect(page).not.toContain("No issues found");
});

test("no field can add an element, an attribute or a control character", () => {
  const text = `"'><evil x="1">\`<evil>\`</title></style>${CONTROLS}`;
  const filled = reviewFilledWith(text);
  const drilldown = { root_cause: text, impact: text, fix: text, test_idea: text };
  filled.issues.push(issue({ severity: text, category: text, drilldown }));
  const page = html({ ...filled, verdict: text, diff: DIFF.replace("added", text.replaceAll("\n", "")) });
  expect(page).not.toMatch(/<evil|x="1"/);
  expect(page).not.toMatch(RAW_CONTROL);
  expect(page).toContain("<mark>&lt;U+202E&gt;</mark>");
  expect(page).toMatch(/[^\n]\n$/);
});
