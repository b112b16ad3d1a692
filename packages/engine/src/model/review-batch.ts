import { type Lens, type Message, plural, throwIfAborted, toVetdiffError, VetdiffError } from "@vetdiff/core";
import { REPORT_ISSUES } from "@vetdiff/lenses";
import type { Session } from "../session.js";
import { type Finding, parseAnswer, salvageFindings } from "./answer.js";
import type { Ask } from "./client.js";
import { type Batch, batchBytes, splitBatch } from "./pack.js";
import type { RequestPlan } from "./plan.js";

export interface BatchResult {
  summaries: string[];
  findings: Finding[];
  /** The parts that were not read to the end, and why. */
  failures: { batch: Batch; error: VetdiffError }[];
}

export const MAX_TRIES = 3;
const MAX_SPLITS_FOR_CUT_OFF = 2;

/** Has one lens read one batch, in smaller pieces if the model needs that. It throws only when aborted. */
export async function reviewBatch(
  session: Session,
  ask: Ask,
  plan: RequestPlan,
  lens: Lens,
  whole: Batch,
): Promise<BatchResult> {
  const result: BatchResult = { summaries: [], findings: [], failures: [] };
  const waiting = [{ batch: whole, splits: 0 }];
  let lean = false;
  for (let next = waiting.shift(); next; next = waiting.shift()) {
    const { batch, splits } = next;
    const split = (): boolean => {
      const halves = splitBatch(batch) ?? [];
      waiting.unshift(...halves.map((half) => ({ batch: half, splits: splits + 1 })));
      return halves.length > 0;
    };
    try {
      const partial = await askForAnswer(session, ask, lens, await plan.messages(batch, lens, lean), result);
      if (partial && !(splits < MAX_SPLITS_FOR_CUT_OFF && split())) {
        result.findings.push(...partial);
        throw cutOff();
      }
    } catch (cause) {
      throwIfAborted(session.signal);
      const error = toVetdiffError(cause);
      if (error.code !== "PROMPT_TOO_LONG") {
        result.failures.push({ batch, error });
      } else if (!lean && Buffer.byteLength(plan.project.text) > batchBytes(batch)) {
        session.notice(
          "The project context was left out of some requests, which were too long for the model.",
        );
        lean = true;
        waiting.unshift(next);
      } else if (!split()) {
        // The model has no room for the smallest piece, so the others would fail too.
        const rest = waiting.splice(0).flatMap((other) => other.batch);
        result.failures.push({ batch: [...batch, ...rest], error });
      }
    }
  }
  return result;
}

/** Adds the answer to `result`. When it was cut off, returns the issues before the cut instead. */
async function askForAnswer(
  session: Session,
  ask: Ask,
  lens: Lens,
  first: Message[],
  result: BatchResult,
): Promise<Finding[] | null> {
  const category = lens.category ?? "correctness";
  let messages = first;
  let reported = 0;
  for (let tries = 1; ; tries++) {
    const reply = await ask(lens.id, { messages, answer: REPORT_ISSUES });
    if (reply.stopped === "cut_off") return salvageFindings(reply.text, category);
    const said = (await session.redactor.scan(reply.text, "")).trim();
    if (reply.stopped === "refused") throw unusable("The model refused to review this", said);
    const answer = parseAnswer(reply.text, category);
    // Issues of a faulty answer are kept too, since the next answer may leave them out.
    result.findings.push(...answer.findings);
    if (!answer.problem) {
      result.summaries.push(answer.summary);
      const lost = reported - answer.findings.length;
      if (lost > 0) {
        session.notice(
          `The ${lens.id} lens reported ${plural(lost, "issue")} in a form that could not be read, and no longer did when asked again.`,
        );
      }
      return null;
    }
    reported = Math.max(reported, answer.unread ?? 0);
    if (tries === MAX_TRIES) throw unusable(`The model gave no usable answer in ${MAX_TRIES} tries`, said);
    session.emit({ type: "retry", lens: lens.id, reason: "the answer could not be read", wait_ms: 0 });
    messages = [
      ...first,
      { role: "assistant", content: said.slice(0, 4000) || "(no answer)" },
      {
        role: "user",
        content: `That answer could not be used: ${answer.problem}. Give your whole answer again, in the required form.`,
      },
    ];
  }
}

function unusable(what: string, said: string): VetdiffError {
  const excerpt = said.replace(/\s+/g, " ").slice(0, 160);
  return new VetdiffError("MODEL_ERROR", excerpt ? `${what}. It said: ${excerpt}` : `${what}.`, {
    hint: "Run again, or choose another model with AI_REVIEW_MODEL.",
  });
}

function cutOff(): VetdiffError {
  return new VetdiffError("MODEL_ERROR", "The model's answer was cut off at its output limit.", {
    hint: "Raise the limit in AI_REVIEW_EXTRA_PARAMS (max_completion_tokens), or give the server a larger context.",
  });
}
