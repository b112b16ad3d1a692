import {
  type ErrorCode,
  isVetdiffError,
  type Model,
  type ModelReply,
  type ModelRequest,
  throwIfAborted,
  type Usage,
  VetdiffError,
} from "@vetdiff/core";
import pLimit from "p-limit";
import { NO_USAGE } from "../blank-review.js";
import type { OpenJob } from "../job.js";
import { createBudget, estimateTokens } from "./budget.js";

type Question = Omit<ModelRequest, "signal" | "onRetry" | "maxOutputTokens">;

export type ModelClient = ReturnType<typeof createClient>;

// After one of these errors, every further request would fail too.
const FATAL: readonly ErrorCode[] = ["API_KEY_MISSING", "API_KEY_INVALID", "QUOTA_EXCEEDED"];
const MAX_FAILURES_IN_A_ROW = 8;

/** Every request goes through this: it limits concurrency, keeps to the budget and gives up on a dead server. */
export function createClient({ limits, signal, events }: OpenJob, model: Model, spent: Usage = NO_USAGE) {
  const usage = { ...spent };
  const queue = pLimit(limits.concurrency);
  const withinBudget = createBudget(limits.maxTokens, usage);
  let fatalError: VetdiffError | undefined;
  let failures = 0;

  async function send(lens: string, question: Question, estimate: number, maxOutputTokens?: number) {
    throwIfAborted(signal);
    if (fatalError) throw fatalError;
    usage.requests++;
    const onRetry: ModelRequest["onRetry"] = ({ reason, waitMs }) => {
      usage.requests++;
      events.emit({ type: "retry", lens, reason, wait_ms: waitMs });
    };
    let reply: ModelReply;
    try {
      reply = await untilAborted(model.complete({ ...question, maxOutputTokens, signal, onRetry }), signal);
      if (typeof reply?.text !== "string") throw new Error("The model's reply has no `text`.");
    } catch (cause) {
      throwIfAborted(signal);
      const error = asModelError(cause);
      if (error.code !== "PROMPT_TOO_LONG") failures++;
      if (FATAL.includes(error.code) || failures >= MAX_FAILURES_IN_A_ROW) fatalError ??= error;
      throw error;
    }
    failures = 0;
    usage.input_tokens += reply.usage?.inputTokens ?? estimate;
    usage.output_tokens += reply.usage?.outputTokens ?? estimateTokens(reply.text);
    return reply;
  }

  /** `lens` names the request in events. */
  const ask = (lens: string, question: Question) =>
    queue(() => {
      const estimate = estimateTokens(JSON.stringify(question));
      return withinBudget(estimate, (maxOutputTokens) => send(lens, question, estimate, maxOutputTokens));
    });
  return { ask, usage };
}

function asModelError(cause: unknown): VetdiffError {
  if (isVetdiffError(cause)) return cause;
  const message = cause instanceof Error ? cause.message : String(cause);
  return new VetdiffError("MODEL_ERROR", message, { hint: "Check the model that was passed in.", cause });
}

/** A caller's own model may ignore the signal, and stopping must not wait for it. */
function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(signal.reason);
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop, { once: true });
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", stop));
  });
}
