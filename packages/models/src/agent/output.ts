import type { ModelReply } from "@vetdiff/core";
import { fieldsOf, isRecord, parseJson } from "@vetdiff/utils";
import { itemsOf, type JsonObject, stringOf, sumOf } from "../json.js";

/** What an agent printed. It has neither field when the output is not in the form that we asked for. */
export interface Output {
  reply?: ModelReply;
  error?: string;
}

export function readClaude(stdout: string): Output {
  const result = objectsIn(stdout).findLast(({ type }) => type === "result");
  if (!result) return {};
  const text = stringOf(result.result);
  if (result.is_error || stringOf(result.subtype).startsWith("error")) {
    return { error: text || itemsOf(result.errors).join(" ") || stringOf(result.subtype) };
  }
  const usage = fieldsOf(result.usage);
  const input = [usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens];
  const reply = replyOf(text, input, [usage.output_tokens]);
  if (result.stop_reason === "max_tokens") reply.stopped = "cut_off";
  if (result.stop_reason === "refusal") reply.stopped = "refused";
  return { reply };
}

export function readCodex(stdout: string): Output {
  const events = objectsIn(stdout);
  const last = (...types: string[]) => events.findLast(({ type }) => types.includes(stringOf(type)));
  // An error before the end of a turn that completed was only a reconnection.
  const end = last("turn.completed", "turn.failed") ?? last("error");
  if (!end) return {};
  if (end.type !== "turn.completed") return { error: stringOf(fieldsOf(end.error).message ?? end.message) };
  const items = events.filter(({ type }) => type === "item.completed").map(({ item }) => fieldsOf(item));
  const text = stringOf(items.findLast(({ type }) => type === "agent_message")?.text);
  const usage = fieldsOf(end.usage);
  return { reply: replyOf(text, [usage.input_tokens], [usage.output_tokens]) };
}

export function readGemini(stdout: string, stderr: string): Output {
  // It prints an error's JSON on stderr, last, after a stack trace.
  const objects = [...objectsIn(stderr.slice(stderr.lastIndexOf("\n{") + 1)), ...objectsIn(stdout)];
  const result = objects.findLast((object) => "response" in object || "error" in object);
  if (!result) return {};
  if (result.error) return { error: stringOf(fieldsOf(result.error).message) };
  const counts = Object.values(fieldsOf(fieldsOf(result.stats).models)).map((model) =>
    fieldsOf(fieldsOf(model).tokens),
  );
  // A quote may have kept the backslash that the prompt put before an @.
  const text = stringOf(result.response).replace(/\\{1,2}@/g, "@");
  const input = counts.map(({ prompt }) => prompt);
  const output = counts.flatMap(({ candidates, thoughts }) => [candidates, thoughts]);
  return { reply: replyOf(text, input, output) };
}

/** One JSON document or one a line, after any notices that the program printed first. */
function objectsIn(stdout: string): JsonObject[] {
  const whole = parseJson(stdout.slice(Math.max(0, stdout.search(/^[{[]/m))));
  return (whole === undefined ? stdout.split("\n").map(parseJson) : [whole].flat()).filter(isRecord);
}

function replyOf(text: string, input: unknown[], output: unknown[]): ModelReply {
  const usage = { inputTokens: sumOf(input), outputTokens: sumOf(output) };
  return usage.inputTokens > 0 ? { text, usage } : { text };
}
