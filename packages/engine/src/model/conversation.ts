import type { CodeContext } from "@vetdiff/context-builder";
import { type FunctionSpec, type Message, type ToolCall, VetdiffError } from "@vetdiff/core";
import { TOOLS, toolResult } from "@vetdiff/lenses";
import type { Session } from "../session.js";
import type { Ask } from "./client.js";
import { MAX_REQUEST_BYTES, RESERVE_BYTES } from "./pack.js";
import { type ToolUse, useTool } from "./tools.js";

export interface Conversation {
  session: Session;
  ask: Ask;
  /** Names it in events. */
  lens: string;
  /** Null offers no tools. */
  code: CodeContext | null;
  /** Gains every call that was answered. */
  toolUses: ToolUse[];
}

export const MAX_TRIES = 3;
const TOOL_CAPS = { rounds: 6, callsARound: 10, bytesACall: 12 * 1024, bytes: 64 * 1024 };
const MIN_RESULT_BYTES = 512;
const ANSWER_NOW = "No more tools can be called. Give your answer now, from what you have seen.";

/**
 * Asks until `read` takes the answer, running the model's tools on the way. `read` gives what is wrong
 * with an answer, or nothing. The result is null, or the text of an answer that was cut off.
 */
export async function converse(
  conversation: Conversation,
  opening: readonly Message[],
  answer: FunctionSpec,
  read: (text: string) => string | undefined,
): Promise<string | null> {
  const { session, ask, lens, code } = conversation;
  const history = [...opening];
  // JSON can double a result, and the whole must stay within the limit of a request.
  const free = (MAX_REQUEST_BYTES - RESERVE_BYTES - Buffer.byteLength(JSON.stringify(opening))) / 2;
  const left = { rounds: code ? TOOL_CAPS.rounds : 0, bytes: Math.min(TOOL_CAPS.bytes, free) };
  const hasTools = () => left.rounds > 0 && left.bytes >= MIN_RESULT_BYTES;
  let correction: Message[] = [];

  for (let tries = 1; ; ) {
    const reply = await ask(lens, {
      messages: [...history, ...correction],
      answer,
      ...(hasTools() && { tools: TOOLS }),
    });
    if (reply.stopped === "cut_off") return reply.text;
    const said = (await session.redactor.scan(reply.text, "")).trim().slice(0, 4000);
    if (reply.stopped === "refused") throw unusable("The model refused to review this", said);
    if (code && hasTools() && reply.toolCalls?.length) {
      history.push(...(await runRound(conversation, code, said, reply.toolCalls, left)));
      if (!hasTools()) history.push({ role: "user", content: ANSWER_NOW });
      correction = [];
      continue;
    }
    const problem = reply.toolCalls?.length ? "no tool can be called" : read(reply.text);
    if (!problem) return null;
    if (tries++ === MAX_TRIES) throw unusable(`The model gave no usable answer in ${MAX_TRIES} tries`, said);
    session.emit({ type: "retry", lens, reason: "the answer could not be read", wait_ms: 0 });
    correction = [
      { role: "assistant", content: said || "(no answer)" },
      {
        role: "user",
        content: `That answer could not be used: ${problem}. Give your whole answer again, in the required form.`,
      },
    ];
  }
}

async function runRound(
  { session, toolUses }: Conversation,
  code: CodeContext,
  said: string,
  asked: readonly ToolCall[],
  left: { rounds: number; bytes: number },
): Promise<Message[]> {
  const toolCalls: ToolCall[] = [];
  const results: Message[] = [];
  left.rounds--;
  left.bytes -= Buffer.byteLength(said);
  // Calls past the cap are left out of the history too, since a server wants a result for each.
  for (const given of asked.slice(0, TOOL_CAPS.callsARound)) {
    const call = {
      ...given,
      input: given.input.length > 2000 ? "{}" : await session.redactor.scan(given.input, ""),
    };
    let content = "The limit on tool results is reached.";
    if (left.bytes >= MIN_RESULT_BYTES) {
      const { text, use } = await useTool(code, call, Math.min(TOOL_CAPS.bytesACall, Math.floor(left.bytes)));
      content = toolResult(session.redactor.known(text));
      toolUses.push(use);
    }
    left.bytes -= Buffer.byteLength(content + call.input);
    toolCalls.push(call);
    results.push({ role: "tool", toolCallId: call.id, content });
  }
  return [{ role: "assistant", content: said, toolCalls }, ...results];
}

function unusable(what: string, said: string): VetdiffError {
  const excerpt = said.replace(/\s+/g, " ").slice(0, 160);
  return new VetdiffError("MODEL_ERROR", excerpt ? `${what}. It said: ${excerpt}` : `${what}.`, {
    hint: "Run again, or choose another model with AI_REVIEW_MODEL.",
  });
}

export function cutOff(): VetdiffError {
  return new VetdiffError("MODEL_ERROR", "The model's answer was cut off at its output limit.", {
    hint: "Raise the limit in AI_REVIEW_EXTRA_PARAMS (max_completion_tokens), or give the server a larger context.",
  });
}
