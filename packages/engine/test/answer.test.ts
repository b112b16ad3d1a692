import { modelIssue } from "@vetdiff/testkit";
import { damagedJson, damagedText, runs } from "@vetdiff/testkit/fuzz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseAnswer, salvageFindings } from "../src/model/answer.js";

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
  ["cut short at the start of the list", '{"issues": ['],
  ["a list that is left to the reader", '{"issues": [ ... ]}'],
  ["a repeated key", `${json.slice(0, -1)}, "issues": []}`],
  ["a repeated key, escaped", `${json.slice(0, -1).replace("issues", "\\u0069ssues")}, "issues": []}`],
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
