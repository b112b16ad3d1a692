import type { ModelRequest } from "@vetdiff/core";
import { fieldsOf } from "@vetdiff/utils";
import { itemsOf, type JsonObject } from "../json.js";
import { plainMessages } from "../plain-messages.js";
import type { Endpoint } from "./options.js";
import { wireMessage } from "./tool-calls.js";

/**
 * What a server does not take: parameter names, `strict`, and `tool_choice` for a forced call. It only
 * grows, so calls in flight that learn the same thing cannot make each other skip a format that works.
 */
export type Unsupported = ReadonlySet<string>;

export const OUTPUT_CAPS = ["max_tokens", "max_completion_tokens"];

/** The parameters that `extraParams` cannot set. */
export const RESERVED = [
  "model",
  "messages",
  "stream",
  "stream_options",
  "tools",
  "tool_choice",
  "functions",
  "function_call",
  "response_format",
];

/** Builds a request with as few parameters as will do, since some servers refuse any that they do not know. */
export function requestBody(endpoint: Endpoint, request: ModelRequest, unsupported: Unsupported): JsonObject {
  const optional = Object.entries({ ...endpoint.extraParams, ...openRouterParams(endpoint) }).filter(
    ([name]) => !RESERVED.includes(name) && !OUTPUT_CAPS.includes(name) && !unsupported.has(name),
  );
  const messages = unsupported.has("tools") ? plainMessages(request.messages) : request.messages;
  return {
    model: endpoint.model,
    messages: messages.map(wireMessage),
    ...answerParams(request, unsupported),
    ...outputCap(endpoint, request, unsupported),
    ...Object.fromEntries(optional),
  };
}

/** Asks for a structured answer in the best way that the server takes: a tool call, `response_format`, or the prompt alone. */
function answerParams({ answer, tools = [] }: ModelRequest, unsupported: Unsupported): JsonObject {
  const { name, schema } = answer;
  const strict = unsupported.has("strict") ? {} : { strict: true };
  if (!unsupported.has("tools")) {
    return {
      // The list is part of the prefix that a provider caches, so its order never varies.
      tools: [answer, ...tools].map(({ name, description, schema }) => ({
        type: "function",
        function: { name, description, parameters: schema, ...strict },
      })),
      tool_choice:
        tools.length > 0 || unsupported.has("tool_choice")
          ? "auto"
          : { type: "function", function: { name } },
    };
  }
  if (unsupported.has("response_format")) return {};
  return { response_format: { type: "json_schema", json_schema: { name, schema, ...strict } } };
}

function outputCap({ url, extraParams }: Endpoint, request: ModelRequest, unsupported: Unsupported) {
  const given = OUTPUT_CAPS.filter((name) => typeof extraParams[name] === "number");
  const cap = Math.min(
    request.maxOutputTokens ?? Infinity,
    ...given.map((name) => Number(extraParams[name])),
  );
  // A server that dislikes max_tokens says so, while Ollama ignores the newer name without a word.
  const isOpenAi = /(^|\.)(openai\.com|openai\.azure\.com)$/.test(url.hostname);
  const names = isOpenAi ? OUTPUT_CAPS.toReversed() : OUTPUT_CAPS;
  const name = names.find((each) => !unsupported.has(each));
  return name && Number.isFinite(cap) ? { [name]: cap } : {};
}

/** OpenRouter would otherwise cut the middle out of a prompt that is too long. */
function openRouterParams({ url, extraParams }: Endpoint): JsonObject {
  if (!/(^|\.)openrouter\.ai$/.test(url.hostname)) return {};
  const id = "context-compression";
  const others = itemsOf(extraParams.plugins).filter((plugin) => fieldsOf(plugin).id !== id);
  return { plugins: [...others, { id, enabled: false }] };
}
