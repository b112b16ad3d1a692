import { isRecord } from "@vetdiff/utils";
import type { JsonObject } from "../json.js";
import type { ServerErrorKind } from "./classify.js";
import { OUTPUT_CAPS, RESERVED } from "./request-body.js";
import type { ServerError } from "./server-error.js";

/** A change to a refused request. */
export interface Adaptation {
  drop: string[];
  /** `now` when the server named the fault, `if_it_works` for a guess, `never` when this prompt is the cause. */
  remember: "now" | "if_it_works" | "never";
  reason: string;
}

const REFUSES =
  /support|unknown|unrecogni[sz]ed|unexpected|invalid|not (allowed|permitted|available|implemented|enabled)|requires|deprecated|cannot|must be|too large/i;
const TOOLS = /\btools?\b|tool[_ -]?(use|call|choice)|function[_ ](call|declaration)|for function\b|jinja/i;
const FORMAT = /response[_ ]?(format|schema)|json[_ ](schema|mode)|structured output|grammar/i;

// It may hold the user's rules on who sees their code, so its refusal is an error.
const NEVER_DROPPED = "provider";

/** Works out from a refusal what to leave out next time. Each retry drops something that was sent, so retries are finite. */
export function adapt(
  serverError: ServerError,
  kind: ServerErrorKind,
  sent: JsonObject,
): Adaptation | undefined {
  const { message, status } = serverError;
  if (kind === "too_long") {
    // The room kept for the answer counts too. With no cap the server allows what is left, which is less.
    const blamesCap = /max_(completion_)?tokens|in the (completion|output)/.test(message);
    if (!blamesCap || !OUTPUT_CAPS.some((name) => name in sent)) return undefined;
    return { drop: OUTPUT_CAPS, remember: "never", reason: "the output limit does not fit the context" };
  }
  // llama.cpp refuses tools with a 500, and OpenRouter with a 404.
  const mayBeRefusal = (kind === "outage" || kind === "wrong_url") && REFUSES.test(message);
  if (kind !== "bad_request" && !mayBeRefusal) return undefined;
  const name = refusedParameter(serverError, sent);
  if (name) {
    const remember = kind === "bad_request" ? "now" : "if_it_works";
    return { drop: [name], remember, reason: `the server does not take ${name}` };
  }
  if (![400, 422].includes(status) || !(sent.tools || sent.response_format)) return undefined;
  const reason = "the server refused the request; trying a plainer one";
  return { drop: ["tools", "response_format"], remember: "if_it_works", reason };
}

function refusedParameter({ message, param, codes }: ServerError, sent: JsonObject): string | undefined {
  const text = `${param} ${message}`;
  const isStrict = JSON.stringify(sent.tools ?? sent.response_format ?? {}).includes('"strict":true');
  if (isStrict && /\bstrict\b|invalid schema/i.test(text)) return "strict";
  const optional = Object.keys(sent).filter((name) => !RESERVED.includes(name) && name !== NEVER_DROPPED);
  const words = new Set(REFUSES.test(`${codes} ${message}`) ? message.match(/\w+/g) : []);
  const named = optional.find((name) => name === param) ?? optional.find((name) => words.has(name));
  const aboutTools = Boolean(sent.tools) && TOOLS.test(text);
  // Where tools and reasoning cannot be combined, the reasoning is worth more.
  if (named && !(aboutTools && named === "reasoning_effort")) return named;
  if (aboutTools)
    return isRecord(sent.tool_choice) && /tool[_ ]?choice|forc/i.test(text) ? "tool_choice" : "tools";
  return sent.response_format && FORMAT.test(text) ? "response_format" : undefined;
}
