import type { CodeContext } from "@vetdiff/context-builder";
import { type Message, type ToolCall, throwIfAborted, toVetdiffError, VetdiffError } from "@vetdiff/core";
import { type Task, TOOLS, toolResult } from "@vetdiff/lenses";
import type { Redactor } from "../change/redactor.js";
import { startProgress } from "../events.js";
import type { OpenJob } from "../job.js";
import type { ModelClient } from "./client.js";
import { type Batch, MAX_REQUEST_BYTES, RESERVE_BYTES } from "./pack.js";
import type { Extras, Prompter } from "./prompter.js";
import { type ToolUse, useTool } from "./tools.js";

export type ConversationPorts = { job: OpenJob; client: ModelClient; prompter: Prompter };

/** `label` names the request in events. */
type Prompt = { label: string; batch: Batch; task: Task; extras: Extras };

/** `attempts` are all the answers that were parsed, the faulty ones too. */
export type Conversation<T> = { attempts: T[]; toolUses: ToolUse[] } & (
  | { status: "answered"; answer: T }
  | { status: "cut_off"; error: VetdiffError; text: string }
  | { status: "failed"; error: VetdiffError }
);

/** With a `problem`, the model is told of it and asked again. */
type Parsed = object & { problem?: string };

/** `converse`, about a batch that is already chosen. */
export type AskModel = <T extends Parsed>(task: Task, parse: (text: string) => T) => Promise<Conversation<T>>;

export const MAX_TRIES = 3;
export const TRY_ANOTHER_MODEL = "Run again, or choose another model with AI_REVIEW_MODEL.";
const TOOL_CAPS = { rounds: 6, callsPerRound: 10, bytesPerCall: 12 * 1024, bytes: 64 * 1024 };
const MIN_RESULT_BYTES = 512;
const ANSWER_NOW = "No more tools can be called. Give your answer now, from what you have seen.";

/** Asks until an answer parses without a problem, and runs the model's tools on the way. It throws only when aborted. */
export async function converse<T extends Parsed>(
  { job: { redactor, events, signal }, client, prompter }: ConversationPorts,
  { label, batch, task, extras }: Prompt,
  parse: (text: string) => T,
): Promise<Conversation<T>> {
  const code = extras.tools ? prompter.code : null;
  const attempts: T[] = [];
  const toolUses: ToolUse[] = [];
  try {
    const history = await prompter.messages(batch, task, extras);
    // JSON's escapes can double a tool's result, and the request must stay within its limit.
    const free = (MAX_REQUEST_BYTES - RESERVE_BYTES - Buffer.byteLength(JSON.stringify(history))) / 2;
    let [roundsLeft, bytesLeft] = [code ? TOOL_CAPS.rounds : 0, Math.min(TOOL_CAPS.bytes, free)];
    const hasTools = () => roundsLeft > 0 && bytesLeft >= MIN_RESULT_BYTES;
    let correction: Message[] = [];

    for (let tries = 1; ; ) {
      const messages = [...history, ...correction];
      const tools = hasTools() && { tools: TOOLS };
      const reply = await client.ask(label, { messages, answer: task.answer, ...tools });
      if (reply.stopped === "cut_off")
        return { status: "cut_off", error: cutOff(), text: reply.text, attempts, toolUses };
      const said = (await redactor.scan(reply.text)).trim().slice(0, 4000);
      if (reply.stopped === "refused") throw unusable("The model refused to review this", said);
      if (code && hasTools() && reply.toolCalls?.length) {
        const round = await runTools(reply.toolCalls, bytesLeft - Buffer.byteLength(said), code, redactor);
        history.push({ role: "assistant", content: said, toolCalls: round.calls }, ...round.results);
        toolUses.push(...round.uses);
        [roundsLeft, bytesLeft, correction] = [roundsLeft - 1, round.bytesLeft, []];
        if (!hasTools()) history.push({ role: "user", content: ANSWER_NOW });
        continue;
      }
      const answer = reply.toolCalls?.length ? null : parse(reply.text);
      if (answer) attempts.push(answer);
      if (answer && !answer.problem) return { status: "answered", answer, attempts, toolUses };
      if (tries++ === MAX_TRIES)
        throw unusable(`The model gave no usable answer in ${MAX_TRIES} tries`, said);
      events.emit({ type: "retry", lens: label, reason: "the answer could not be read", wait_ms: 0 });
      const content = `That answer could not be used: ${answer?.problem ?? "no tool can be called"}. Give your whole answer again, in the required form.`;
      correction = [
        { role: "assistant", content: said || "(no answer)" },
        { role: "user", content },
      ];
    }
  } catch (cause) {
    throwIfAborted(signal);
    return { status: "failed", error: toVetdiffError(cause), attempts, toolUses };
  }
}

/** For a job that is one conversation. It reports progress meanwhile, and throws if there is no answer. */
export async function askOnce<T extends Parsed>(
  ports: ConversationPorts,
  prompt: Prompt,
  parse: (text: string) => T,
) {
  const progress = startProgress(ports.job.events.emit, 1);
  const result = await converse(ports, prompt, parse).finally(progress.stop);
  if (result.status !== "answered") throw result.error;
  return result.answer;
}

async function runTools(asked: readonly ToolCall[], maxBytes: number, code: CodeContext, redactor: Redactor) {
  const calls: ToolCall[] = [];
  const results: Message[] = [];
  const uses: ToolUse[] = [];
  let bytesLeft = maxBytes;
  // Calls past the cap are left out of the history too, since a server wants a result for each.
  for (const given of asked.slice(0, TOOL_CAPS.callsPerRound)) {
    const call = { ...given, input: given.input.length > 2000 ? "{}" : await redactor.scan(given.input) };
    let content = "The limit on tool results is reached.";
    if (bytesLeft >= MIN_RESULT_BYTES) {
      const allowed = Math.min(TOOL_CAPS.bytesPerCall, Math.floor(bytesLeft));
      const { text, use } = await useTool(code, call, allowed);
      content = toolResult(redactor.known(text));
      uses.push(use);
    }
    bytesLeft -= Buffer.byteLength(content + call.input);
    calls.push(call);
    results.push({ role: "tool", toolCallId: call.id, content });
  }
  return { calls, results, uses, bytesLeft };
}

function unusable(what: string, said: string): VetdiffError {
  const excerpt = said.replace(/\s+/g, " ").slice(0, 160);
  const message = excerpt ? `${what}. It said: ${excerpt}` : `${what}.`;
  return new VetdiffError("MODEL_ERROR", message, { hint: TRY_ANOTHER_MODEL });
}

function cutOff(): VetdiffError {
  return new VetdiffError("MODEL_ERROR", "The model's answer was cut off at its output limit.", {
    hint: "Raise the limit in AI_REVIEW_EXTRA_PARAMS (max_completion_tokens), or give the server a larger context.",
  });
}
