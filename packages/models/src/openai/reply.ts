import type { FunctionSpec, ModelReply, ModelRequest } from "@vetdiff/core";
import { fieldsOf, isRecord, parseJson } from "@vetdiff/utils";
import { itemsOf, type JsonObject, stringOf } from "../json.js";
import { readCalls } from "./tool-calls.js";

export interface ParsedReply {
  reply: ModelReply;
  /** The model finished, yet gave neither a call nor a JSON object: the server ignored the requested format. */
  unstructured: boolean;
}

/** Reads a chat completion, whether the answer is a tool call or text. Undefined when the body is not one. */
export function readReply(body: unknown, { answer, tools, messages }: ModelRequest): ParsedReply | undefined {
  const choice = fieldsOf(itemsOf(fieldsOf(body).choices)[0]);
  const filtered = /^(content_filter|refusal)/.test(stringOf(choice.finish_reason));
  if (!isRecord(choice.message) && !filtered) return undefined;
  const message = fieldsOf(choice.message);
  const made = readCalls(message, messages);
  const calls = made.flatMap(({ name, input }) => (name === answer.name && input.trim() ? [input] : []));
  const refusal = stringOf(message.refusal) || partsOf(message.content, "refusal");
  const content = stringOf(message.content) || partsOf(message.content, "text");
  const reply: ModelReply = calls.length > 1 ? mergeCalls(calls) : { text: calls[0] ?? content };
  if (refusal || filtered) Object.assign(reply, { text: refusal || content, stopped: "refused" });
  else if (/^(length|max_tokens|model_length)$/i.test(stringOf(choice.finish_reason)))
    reply.stopped = "cut_off";
  const { prompt_tokens: input, completion_tokens: output } = fieldsOf(fieldsOf(body).usage);
  if (typeof input === "number" && typeof output === "number" && input > 0 && output >= 0) {
    reply.usage = { inputTokens: input, outputTokens: output };
  }
  if (reply.stopped || calls.length > 0) return { reply, unstructured: false };
  const held = keysHeld(content, answer);
  const others = made.filter(({ name }) => name !== answer.name);
  // Words that go with a call may quote one of the answer's keys without being an answer.
  if (others.length > 0 && held !== "all") {
    reply.toolCalls = others.map((call) => ({ ...call, input: call.input.trim() || "{}" }));
  }
  const takesTools = Boolean(reply.toolCalls && tools?.length);
  return { reply, unstructured: held === "none" && !takesTools };
}

function partsOf(content: unknown, type: "text" | "refusal"): string {
  const parts = itemsOf(content).map((part) => (typeof part === "string" ? { text: part } : fieldsOf(part)));
  return parts
    .map((part: JsonObject) => (/reason|think/.test(stringOf(part.type)) ? "" : stringOf(part[type])))
    .join("");
}

/** Some models make one call for each finding. Lists are joined, and so is text that differs. */
function mergeCalls(calls: string[]): ModelReply {
  const values = [...new Set(calls)].map(parseJson);
  const objects = values.filter(isRecord);
  const merged = [...new Set(objects.flatMap(Object.keys))].map((key) => {
    const given = objects.map((object) => object[key]).filter((value) => value != null && value !== "");
    // Small models sometimes send a list as a string of JSON.
    const lists = given.map((value) => parseJson(stringOf(value)) ?? value);
    if (lists.some((value) => typeof value === "object")) return [key, lists.flat()];
    const isText = given.every((value) => typeof value === "string");
    return [key, isText ? [...new Set(given)].join(" ") : given[0]];
  });
  const text = JSON.stringify(Object.fromEntries(merged));
  // A call that cannot be read may have held a finding, so the rest must not pass for the whole.
  return objects.length < values.length ? { text, stopped: "cut_off" } : { text };
}

/** Looks for the answer's own keys, since prose about code has braces too. */
function keysHeld(content: string, { schema }: FunctionSpec): "all" | "some" | "none" {
  const text = content.trimStart().startsWith("<think>") ? (content.split("</think>")[1] ?? "") : content;
  const keys = Object.keys(fieldsOf(schema.properties));
  if (!text.includes("{")) return "none";
  const held = keys.filter((key) => text.includes(`"${key}"`));
  if (held.length === keys.length) return "all";
  return held.length > 0 ? "some" : "none";
}
