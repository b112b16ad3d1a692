import { createRepo, fakeToken } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { reviewWith, statuses } from "./helpers.js";

const HUGE = "\n".repeat(1_100_000);

test("an excluded file that is too large to hold is still checked for new secrets", async () => {
  const [old, added] = [fakeToken("old"), fakeToken("added")];
  // The new token lies across the end of the first piece that is scanned.
  const above = "\n".repeat(1024 ** 2 - old.length - 10);
  const repo = createRepo({ "yarn.lock": old }).stage({
    "a.js": "run();\n",
    "yarn.lock": `${old}${above}${added}${HUGE}`,
  });
  const { result, prompt } = await reviewWith(repo);
  expect(statuses(result)).toEqual({ "a.js": "reviewed", "yarn.lock": "excluded" });
  expect(result.issues).toMatchObject([
    {
      file: "yarn.lock",
      severity: "blocker",
      line_start: above.length + 1,
      quote: "[REDACTED:github-token]",
    },
  ]);
  expect(JSON.stringify(result) + prompt).not.toContain(added);
});

test("so is one in UTF-16", async () => {
  const repo = createRepo().stage({
    "a.js": "run();\n",
    "yarn.lock": Buffer.from(`\ufeff${HUGE}${fakeToken()}\n`, "utf16le"),
  });
  const { result } = await reviewWith(repo);
  expect(result.issues).toMatchObject([
    { file: "yarn.lock", severity: "blocker", line_start: HUGE.length + 1 },
  ]);
});

test("one that cannot be checked to its end leaves the review incomplete", async () => {
  const repo = createRepo().stage({
    "a.js": "run();\n",
    "yarn.lock": `${fakeToken()}\n`.repeat(10_001) + HUGE,
  });
  const { result } = await reviewWith(repo);
  expect(statuses(result)).toEqual({ "a.js": "reviewed", "yarn.lock": "failed" });
  expect([result.verdict, result.error?.code]).toEqual(["incomplete", "DIFF_TOO_LARGE"]);
});

test.each([
  [600_000, "The diff has 600,000 lines, over the limit of 524,288 lines."],
  [1_100_000, "a.txt is too large to review. The diff is larger than 1,048,576 lines."],
])("a file of %d empty lines is refused", async (count, message) => {
  const repo = createRepo().stage({ "a.txt": "\n".repeat(count) });
  await expect(reviewWith(repo)).rejects.toMatchObject({ code: "DIFF_TOO_LARGE", message });
});
