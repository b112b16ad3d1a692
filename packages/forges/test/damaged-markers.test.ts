import { damagedJson, damagedText, runs, unlessRefused } from "@vetdiff/testkit/fuzz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readCheckpoint, readTracked, writeCheckpoint, writeTracked } from "../src/comments/markers.js";

test("a checkpoint or an issue's marker holds any text, and a damaged one is none", async () => {
  const tracked = (title) =>
    ({
      id: "a",
      origin: "lens",
      source: "s",
      severity: "high",
      category: "security",
      title,
      rationale: "",
      file: title,
      side: "new",
      line: 1,
      code: { hash: "b", lines: 1, times: 1 },
      blob: "c",
    }) as const;
  const checkpoint = (title) => ({
    format: 1 as const,
    sha: "a".repeat(40),
    base: null,
    timestamp: 1,
    filesReviewed: [title],
    commentCount: 0,
    verdict: "fail",
    lenses: [],
    issues: [tracked(title)],
  });
  const titles = damagedText(fc.constant("a"), [" -->", "--!>", "\\", '"', "\ud800"]);
  const property = fc.asyncProperty(titles, damagedJson(checkpoint("a")), async (title, json) => {
    expect(readCheckpoint(`${writeCheckpoint(checkpoint(title))}\n${title}`)).toEqual(checkpoint(title));
    expect(readTracked(`${writeTracked(tracked(title))}\n${title}`)).toEqual(tracked(title));
    const read = await unlessRefused(() => readCheckpoint(`<!-- VETDIFF_CHECKPOINT: ${json} -->`));
    if (read) expect(read.issues).toHaveLength(JSON.parse(json).issues.length);
    await unlessRefused(() => readTracked(`<!-- VETDIFF_ISSUE: ${json} -->`));
  });
  await fc.assert(property, runs(400));
});
