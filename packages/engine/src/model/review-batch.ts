import type { Lens, VetdiffError } from "@vetdiff/core";
import { throwIfAborted, toVetdiffError } from "@vetdiff/core";
import type { Session } from "../session.js";
import type { Ask } from "./client.js";
import { converse, cutOff } from "./conversation.js";
import { type Batch, batchBytes, splitBatch } from "./pack.js";
import { type Put, type Reading, runPasses } from "./passes.js";
import type { PlannedRequest } from "./plan.js";
import { type Extras, fullExtras, type Prompter } from "./prompter.js";
import type { ToolUse } from "./tools.js";

export interface BatchResult extends Reading {
  /** The parts that were not read to the end, and why. */
  failures: { batch: Batch; error: VetdiffError }[];
  toolUses: ToolUse[];
}

const MAX_SPLITS_FOR_CUT_OFF = 2;
const BARE: Extras = { codeContext: "", projectContext: false, tools: false };

/** Has one lens read one batch, in smaller pieces if the model needs that. It throws only when aborted. */
export async function reviewBatch(
  session: Session,
  ask: Ask,
  prompter: Prompter,
  lens: Lens,
  { planned, unread }: PlannedRequest,
): Promise<BatchResult> {
  const result: BatchResult = { summaries: [], findings: [], cacheable: true, failures: [], toolUses: [] };
  const { toolUses } = result;
  const waiting = [{ batch: unread, splits: 0 }];
  let bare = false;
  for (let next = waiting.shift(); next; next = waiting.shift()) {
    const { batch, splits } = next;
    const split = (): boolean => {
      const halves = splitBatch(batch) ?? [];
      waiting.unshift(...halves.map((half) => ({ batch: half, splits: splits + 1 })));
      return halves.length > 0;
    };
    const usesBefore = toolUses.length;
    let extraBytes = 0;
    try {
      const extras = bare ? BARE : await fullExtras(session, prompter, batch, splits === 0 ? planned : batch);
      extraBytes = bare ? 0 : Buffer.byteLength(prompter.project.text + extras.codeContext);
      const conversation = {
        session,
        ask,
        lens: lens.id,
        code: extras.tools ? prompter.code : null,
        toolUses,
      };
      const put: Put = async (task, read) =>
        converse(conversation, await prompter.messages(batch, task, extras), task.answer, read);
      const partial = await runPasses(session, lens, put, result);
      // They are kept even if the halves are asked about, since those answers may leave one out.
      result.findings.push(...(partial ?? []));
      if (partial && !(splits < MAX_SPLITS_FOR_CUT_OFF && split())) throw cutOff();
    } catch (cause) {
      throwIfAborted(session.signal);
      const error = toVetdiffError(cause);
      if (error.code !== "PROMPT_TOO_LONG") {
        result.failures.push({ batch, error });
        continue;
      }
      // Whichever weighs more gives way first: the diff is halved, or all that came with it is dropped.
      const usedTools = toolUses.length > usesBefore;
      if (!usedTools && extraBytes <= batchBytes(batch) && split()) continue;
      if (usedTools || extraBytes > 0) {
        session.notice(
          "The context and the tools were left out of some requests, which were too long for the model.",
        );
        bare = true;
        waiting.unshift(next);
      } else {
        // The model has no room for the smallest piece, so the others would fail too.
        result.failures.push({
          batch: [...batch, ...waiting.splice(0).flatMap((other) => other.batch)],
          error,
        });
      }
    }
  }
  return result;
}
