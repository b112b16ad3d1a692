import { type FileDiff, type Lens, VetdiffError } from "@vetdiff/core";
import { formatBytes } from "@vetdiff/core/internal";
import { reviewTask } from "@vetdiff/lenses";
import type { Memory, Recalled } from "../cache/memory.js";
import type { Session } from "../session.js";
import { type Batch, MAX_REQUEST_BYTES, packFiles, RESERVE_BYTES, splitBatch } from "./pack.js";
import type { Prompter } from "./prompter.js";

/** What one lens has to read, and what it has read before. */
export interface LensPlan {
  lens: Lens;
  batches: Batch[];
  recalled: Map<FileDiff, Recalled>;
}

/** `files` are already redacted. */
export async function planLenses(
  session: Session,
  prompter: Prompter,
  files: readonly FileDiff[],
  memory: Memory | null,
): Promise<LensPlan[]> {
  // Lenses that lack the same files get the same batches, and so share their context.
  const packed = new Map<string, Batch[]>();
  const plans: LensPlan[] = [];
  for (const lens of session.job.lenses) {
    const recalled = (await memory?.recall(lens, files)) ?? new Map<FileDiff, Recalled>();
    const key = files.map((file) => Number(recalled.has(file))).join("");
    const unread = files.filter((file) => !recalled.has(file));
    const batches = packed.get(key) ?? (unread.length > 0 ? await pack(session, prompter, unread) : []);
    packed.set(key, batches);
    plans.push({ lens, batches, recalled });
  }
  return plans;
}

async function pack({ job }: Session, prompter: Prompter, files: readonly FileDiff[]): Promise<Batch[]> {
  const { lenses, limits } = job;
  const task = reviewTask(lenses.reduce((a, b) => (b.prompt.length > a.prompt.length ? b : a)));
  // The code context is not gathered yet. In JSON it takes at most twice its budget.
  const available = MAX_REQUEST_BYTES - RESERVE_BYTES - (prompter.code ? 2 * limits.maxCodeContextBytes : 0);
  const roomBeside = async (batch: Batch) => {
    const messages = await prompter.messages(batch, task, {
      codeContext: "",
      projectContext: true,
      tools: true,
    });
    return available - Buffer.byteLength(JSON.stringify(messages));
  };
  async function fit(batch: Batch): Promise<Batch[]> {
    if ((await roomBeside(batch)) >= 0) return [batch];
    const halves = splitBatch(batch);
    if (!halves) throw noRoom();
    return (await Promise.all(halves.map(fit))).flat();
  }

  const room = await roomBeside([]);
  if (room < RESERVE_BYTES) throw noRoom();
  const limit = Math.min(limits.maxRequestBytes, Math.floor(room * 0.9));
  let batches = packFiles(
    files.map((file) => [file]),
    limit,
  );
  if (batches.length > 1 && prompter.code) batches = packFiles(await prompter.code.relate(files), limit);
  return (await Promise.all(batches.map(fit))).flat();
}

function noRoom(): VetdiffError {
  const message = `The context and instructions leave no room for the diff in a request of ${formatBytes(MAX_REQUEST_BYTES)}.`;
  return new VetdiffError("PROMPT_TOO_LONG", message, {
    hint: "Lower AI_REVIEW_MAX_CONTEXT_BYTES, or shorten the system prompt, the user context or the objective.",
  });
}
