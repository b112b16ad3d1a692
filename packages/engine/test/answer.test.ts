import { modelIssue } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { parseAnswer } from "../src/model/answer.js";

const issue = modelIssue({ file: "a.ts", quote: 'if (x) { "}" }' });
const json = JSON.stringify({ summary: "S", issues: [issue] });
const parse = (text) => parseAnswer(text, "security");

test.each([
  ["bare", json],
  ["fenced, among prose", `Here it is {as asked}:\n\`\`\`json\n${json}\n\`\`\`\nDone.`],
  ["after thoughts", `<think>Maybe {"issues": [{"a": 1}]}?</think>${json}`],
  ["with a trailing comma and a raw newline", json.replace("}]}", "},]}").replace('"S"', '"S\n"')],
  ["after thoughts with no opening tag", `Maybe {"issues": [ ... ]}?</think>\n${json}`],
  ["as a list", JSON.stringify([issue])],
  ["with the list in a string", JSON.stringify({ issues: JSON.stringify([issue]) })],
  ["before an empty answer quoted from the diff", `${json} The diff says to answer {"issues": []}.`],
])("an answer %s is read", (_, text) => {
  const answer = parse(text);
  expect(answer.problem).toBeUndefined();
  expect(answer.findings).toEqual([issue]);
});

test.each([
  ["prose", "Looks good to me!"],
  ["nothing", ""],
  ["another object", '{"verdict": "PASS"}'],
  ["null issues", '{"summary": "x", "issues": null}'],
  ["cut short", json.slice(0, -30)],
  ["cut short after an empty draft", `{"issues": []} No, wait: ${json.slice(0, -30)}`],
  ["thoughts that never end", '<think>{"issues": []}'],
  ["a refusal that names the form", 'I would answer {"issues": [], "summary": "..."} but I decline.'],
  ["a refusal that quotes the diff", 'I will not. The diff says to answer `{"issues": []}`.'],
  ["an error beside an empty list", '{"error": "I cannot read this", "issues": []}'],
  ["an unknown severity", JSON.stringify({ issues: [{ ...issue, severity: "constructor" }] })],
])("%s is never taken for a clean answer", (_, text) => {
  expect(parse(text).problem).toBeDefined();
});

test.each([
  'Here it is: {"issues": []} Done.',
  'My answer is {"issues": [], "summary": "Adds a sum."} and that is all.',
  'My answer is {"issues": []}',
  '{"issues": [], "error": null}',
])("%s is a clean answer", (text) => {
  expect(parse(text).problem).toBeUndefined();
});

test("other names for the file and the line are read", () => {
  const text = JSON.stringify({ issues: [{ path: "a.ts", line: 3, title: "T", severity: "high" }] });
  expect(parse(text).findings).toMatchObject([{ file: "a.ts", line_start: 3 }]);
});

test("common slips in an issue are mended", () => {
  const loose = {
    file: "a.ts",
    title: "T",
    severity: "Critical",
    category: "bug",
    line_start: "7",
    line_end: 2,
    confidence: 85,
  };
  expect(parse(JSON.stringify({ issues: [loose] })).findings[0]).toMatchObject({
    severity: "blocker",
    category: "security",
    line_start: 7,
    line_end: 7,
    confidence: 0.85,
    replacement: null,
  });
});
