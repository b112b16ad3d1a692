import { type Message, type Model, VetdiffError } from "@vetdiff/core";
import { REPORT_ISSUES } from "@vetdiff/lenses";
import { parseAnswer } from "./answer.js";
import { MAX_TRIES } from "./conversation.js";

const QUESTION: Message = {
  role: "user",
  content:
    'This tests the connection. Call report_issues, or reply in JSON, with exactly {"issues": [], "summary": "ok"}.',
};

/** Resolves if the model can give an answer in the form that a review needs. No code is sent. */
export async function probeModel(
  model: Model,
  signal: AbortSignal = new AbortController().signal,
): Promise<void> {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const reply = await model.complete({ messages: [QUESTION], answer: REPORT_ISSUES, signal });
    if (!reply.stopped && !parseAnswer(reply.text).problem) return;
  }
  throw new VetdiffError("MODEL_ERROR", `${model.id} answers, but not in the form that a review needs.`, {
    hint: "Choose a model that can call functions or write JSON.",
  });
}
