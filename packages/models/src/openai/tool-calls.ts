import type { Message, ToolCall } from "@vetdiff/core";
import { fieldsOf, isRecord, parseJson } from "@vetdiff/utils";
import { itemsOf, type JsonObject, stringOf } from "../json.js";

const STANDARD_FIELDS = ["id", "type", "function", "index"];
/** Servers that reason between calls want these back on the message that made them. */
const REASONING_FIELDS = ["reasoning_content", "reasoning_details", "extra_content"];

/** Every call in a reply's message, each with an id that no other call in the conversation has. */
export function readCalls(message: JsonObject, history: readonly Message[]): ToolCall[] {
  const taken = new Set(history.flatMap(({ toolCalls = [] }) => toolCalls.map(({ id }) => id)));
  return [...itemsOf(message.tool_calls).map(fieldsOf), { function: message.function_call }]
    .filter((call) => stringOf(fieldsOf(call.function).name))
    .map((call: JsonObject, index) => {
      const { name, arguments: input } = fieldsOf(call.function);
      let id = stringOf(call.id);
      // Nine letters and digits, which is the only form that some chat templates take.
      for (let n = taken.size; !id || taken.has(id); n++) id = `call${String(n).padStart(5, "0")}`;
      taken.add(id);
      const extra = {
        call: pick(call, (key) => !STANDARD_FIELDS.includes(key)),
        message: pick(message, (key) => index === 0 && REASONING_FIELDS.includes(key)),
      };
      return {
        id,
        name: stringOf(name).replace(/^functions\./, ""),
        input: isRecord(input) ? JSON.stringify(input) : stringOf(input),
        ...((extra.call || extra.message) && { extra }),
      };
    });
}

/** A message as the API takes it. */
export function wireMessage({ role, content, toolCalls = [], toolCallId }: Message): JsonObject {
  const message = { role, content: withoutStrayBytes(content) };
  if (role === "tool") return { ...message, tool_call_id: toolCallId };
  if (toolCalls.length === 0) return message;
  const calls = toolCalls.map(({ id, name, input, extra }) => ({
    ...fieldsOf(fieldsOf(extra).call),
    id,
    type: "function",
    // Servers parse these again, and would refuse the whole request over their own model's slip.
    function: { name, arguments: isRecord(parseJson(input)) ? withoutStrayBytes(input) : "{}" },
  }));
  const reasoning = fieldsOf(fieldsOf(toolCalls[0]?.extra).message);
  return { ...reasoning, role, content: message.content || null, tool_calls: calls };
}

function pick(object: JsonObject, wanted: (key: string) => boolean): JsonObject | undefined {
  const entries = Object.entries(object).filter(([key, value]) => wanted(key) && value != null);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A byte that is not UTF-8 is held as a lone surrogate, which strict JSON parsers refuse. */
function withoutStrayBytes(text: string): string {
  return text.replace(/\p{Cs}/gu, "\ufffd");
}
