import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeBytes, formatDiff, parseDiff } from "../../packages/core/src/index.js";
import { parseAnswer, salvageFindings } from "../../packages/engine/src/model/answer.js";
import {
  readCheckpoint,
  readTracked,
  writeCheckpoint,
  writeTracked,
} from "../../packages/forges/src/comments/markers.js";
import { patchChange } from "../../packages/git-adapters/src/patch-change.js";
import { parsePayload, readEvent } from "../../packages/hook/src/agents/protocols.js";
import { parseUpdates, whyIgnored } from "../../packages/hook/src/push/updates.js";
import { readReply } from "../../packages/models/src/openai/reply.js";
import { parseDotenv } from "../../packages/sdk/src/settings/dotenv.js";
import { parseJson } from "../../packages/sdk/src/settings/json.js";
import { objectLayer, variableLayer } from "../../packages/sdk/src/settings/layer.js";
import { modelIssue } from "../../packages/testkit/src/index.js";
import { anyJson, damagedJson, damagedText, runs, unlessRefused } from "./fuzz.js";

const HUNKS = "@@ -1,2 +1,2 @@\n a\n-b\n+NEW\n@@ -9 +9,2 @@\n z\n+NEW\n\\ No newline at end of file\n";
const GIT = `diff --git a/f b/f\nindex 1111111..2222222 100644\n--- a/f\n+++ b/f\n${HUNKS}`;
const MAIL = `From ${"a".repeat(40)} Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Go\n\n---\n f | 1 +\n 1 file changed\n\n`;
const SECOND =
  "diff --git a/f b/g\nrename from f\nrename to g\n--- a/f\n+++ b/g\n@@ -2 +2,2 @@\n NEW\n+more\n";
const SERIES = `${MAIL}${GIT}-- \n2.39\n\n${MAIL}${SECOND}`;
const DIFFS = [
  GIT + GIT.replaceAll("/f", "/h"),
  SERIES,
  `Only in old: x\n--- old/f\t2020-01-01\n+++ new/f\t2020-01-02\n${HUNKS}Binary files old/b and new/b differ\n`,
];
const DIFF_PIECES = [
  ...[...DIFFS, "old mode 100644\nnew mode 120000\ndeleted file mode 100644\n"].flatMap((diff) =>
    diff.split(/(?<=\n)/),
  ),
  '"',
  "\\",
  "9".repeat(30),
];

test("a damaged diff is refused, or read as hunks that add up and can be written out again", async () => {
  const texts = damagedText(fc.constantFrom(...DIFFS), DIFF_PIECES);
  const inputs = fc.oneof(
    { arbitrary: texts.map(encodeBytes), weight: 9 },
    { arbitrary: fc.uint8Array(), weight: 1 },
  );
  const property = fc.asyncProperty(inputs, async (bytes) => {
    const change = await unlessRefused(() => patchChange(bytes));
    if (!change) return;
    const hunks = change.files.flatMap((file) => file.hunks);
    for (const { lines, oldStart, oldLines, newStart, newLines } of hunks) {
      const without = (kind) => lines.filter((line) => line.kind !== kind).length;
      expect([without("added"), without("removed")]).toEqual([oldLines, newLines]);
      expect([oldStart, newStart].every((start) => Number.isSafeInteger(start) && start >= 0)).toBe(true);
    }
    const added = (files) =>
      files
        .flatMap((file) => file.hunks)
        .flatMap((hunk) => hunk.lines)
        .filter(({ kind }) => kind === "added")
        .map(({ text }) => text);
    expect(added(parseDiff(formatDiff(change.files)))).toEqual(added(change.files));
  });
  await fc.assert(property, {
    ...runs(1000),
    examples: [
      GIT.replace("+9,", `+${"9".repeat(30)},`),
      GIT.replace("--- a", "new mode 120000\n--- a"),
      SERIES.replace("rename to g\n", "$&new mode 120000\n"),
      `${SERIES}\\ No newline at end of file\n`,
    ].map((text) => [Buffer.from(text)]),
  });
  expect(() => parseDiff(GIT.replaceAll("\n", "\r"))).toThrow("its lines end in CR alone");
});

// Each of these takes minutes or more if the work grows with the square of the line.
test.each([
  ["diff --git ", "a "],
  ["Binary files ", "a and "],
  ["File ", "a is a b while file "],
  ["Submodule ", "a 1..2 ("],
  ["--- a", " "],
])("a diff with a long line that starts %j ends", async (start, piece) => {
  const line = `${start}${piece.repeat(1_000_000 / piece.length)}!`;
  const files = await unlessRefused(() => parseDiff(`${line}\n+++ b\n${HUNKS}`));
  expect(files?.length).toBe(start === "--- a" ? 1 : undefined);
});

const ISSUE = modelIssue({ file: "a.js", quote: "if (a) { b(); }" });
const ANSWER = { summary: "Bad.", issues: [ISSUE] };

test("a model's answer gives whole findings, and never loses one without saying so", () => {
  const json = JSON.stringify(ANSWER);
  const wrapped = fc.constantFrom(json, `Here:\n\`\`\`json\n${json}\n\`\`\``, `<think>Hm {</think>${json}`);
  const pieces = ["{", "}", '"', "\\", ",", "```", "<think>", "</think>", '"issues":[],', '{"a":'];
  const property = fc.property(fc.oneof(damagedText(wrapped, pieces), damagedJson(ANSWER)), (text) => {
    const { findings, problem } = parseAnswer(text, "style");
    if (/"issues":\[\{"severity"/.test(text)) expect(findings.length > 0 || problem).toBeTruthy();
    for (const { confidence, line_start, line_end } of [...findings, ...salvageFindings(text, "style")])
      expect(confidence >= 0 && confidence <= 1 && line_start <= line_end).toBe(true);
  });
  const broken: [string] = [json.slice(1).replace('"side"', '"issues":[],"side"')];
  const twice: [string] = [`${json.slice(0, -1)},"issues":[]}`];
  fc.assert(property, { ...runs(1000), examples: [twice, broken, [json.replace("0.9", '{"toString":1}')]] });
});

test("an empty answer does not stand for one that lies past too many false starts", () => {
  const text = `{"summary":"Fine.","issues":[]}\n${'{"a"} '.repeat(300)}${JSON.stringify(ANSWER)}`;
  expect(parseAnswer(text, "style").problem).toBeDefined();
  expect(parseAnswer('{"a":'.repeat(500_000), "style").problem).toBeDefined();
});

test("a server's reply of any shape is read or is not a completion", () => {
  const call = { id: "1", function: { name: "report", arguments: ANSWER } };
  const message = { content: [{ type: "text", text: "{}" }], refusal: null, tool_calls: [call, call] };
  const body = {
    choices: [{ finish_reason: "stop", message }],
    usage: { prompt_tokens: 1, completion_tokens: 1 },
  };
  const request = {
    messages: [],
    answer: { name: "report", description: "", schema: { properties: ANSWER } },
  };
  const property = fc.property(damagedJson(body), (text) => {
    expect(readReply(JSON.parse(text || "null"), request)?.reply.text ?? "").toBeTypeOf("string");
  });
  fc.assert(property, runs(500));
});

test("git's hook input gives an update for every line, or is refused", async () => {
  const lines = `${"0".repeat(40)} ${"a".repeat(40)} refs/heads/main\n${"b".repeat(40)} ${"c".repeat(40)} refs/tags/v1\n`;
  const property = fc.asyncProperty(
    damagedText(fc.constant(lines), [" ", "\t", "*", "{", "\u00a0"]),
    async (input) => {
      const updates = await unlessRefused(() => parseUpdates(input));
      if (!updates) return;
      expect(updates).toHaveLength(
        input
          .replace(/^\ufeff/, "")
          .split("\n")
          .filter((line) => /[^ \t\r]/.test(line)).length,
      );
      for (const update of updates.filter(
        ({ ref, new: id }) => /^refs\/heads\/./s.test(ref) && /[^0]/.test(id),
      ))
        expect(whyIgnored(update, { include: ["*"] }), update.ref).toBeNull();
    },
  );
  await fc.assert(property, runs(400));
});

test("an agent's hook input of any shape gives an event", () => {
  const payload = {
    hook_event_name: "stop",
    session_id: "s",
    workspace_roots: ["/"],
    loop_count: 0,
    status: "completed",
    prompt: "Go",
  };
  const property = fc.property(fc.oneof(damagedJson(payload), fc.string()), (input) => {
    const { session, prompt, folders } = readEvent(parsePayload(input) ?? {});
    for (const text of [session, prompt, ...folders]) expect(text).toBeTypeOf("string");
  });
  fc.assert(property, runs(400));
});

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

test("whatever stands above it in .env, the endpoint is read or the file is refused", async () => {
  const above = `# Ours\nexport AI_REVIEW_MODEL="m"\nOTHER='a\nb'\nAI_REVIEW_EXTRA_PARAMS={\n"a": "}"\n}\nAI_REVIEW_MAX_TOKENS=5000`;
  const property = fc.asyncProperty(damagedText(fc.constant(above), [..."\"'`{}#=\\ "]), async (text) => {
    const read = await unlessRefused(() =>
      parseDotenv(`${text}\nAI_REVIEW_OPENAI_BASE_URL="http://localhost:1"\n`, ".env"),
    );
    if (!read) return;
    expect(read.AI_REVIEW_OPENAI_BASE_URL).toBe("http://localhost:1");
    await unlessRefused(() => variableLayer(read, { path: ".env" }));
  });
  await fc.assert(property, runs(400));
});

test("config.json is read as JSON.parse reads it, and a wrong value is refused", async () => {
  const config = {
    model: "m",
    failOn: "high",
    cache: true,
    maxTokens: 5000,
    minConfidence: 0.5,
    exclude: ["a/**"],
    lenses: ["style"],
    extraParams: { a: 1 },
    instructions: [{ paths: "*", text: "t" }],
  };
  const texts = fc.oneof(
    damagedJson(config),
    damagedText(fc.constant(JSON.stringify(config)), [...'"{}[],\\', "//", "/*"]),
  );
  const property = fc.asyncProperty(texts, anyJson, async (text, value) => {
    expect(JSON.stringify(await parseJson(JSON.stringify(value), "c"))).toBe(JSON.stringify(value));
    await unlessRefused(async () => objectLayer(await parseJson(text, "c"), { path: "c" }));
  });
  await fc.assert(property, runs(400));
});
