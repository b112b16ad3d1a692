import fc from "fast-check";
import { expect, test } from "vitest";
import { parseAnswer, salvageFindings } from "../../packages/engine/src/model/answer.js";
import { readReply } from "../../packages/models/src/openai/reply.js";
import { damagedJson, damagedText, runs } from "../../packages/testkit/fuzz.js";
import { modelIssue } from "../../packages/testkit/src/index.js";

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
