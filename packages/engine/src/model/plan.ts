import { type FileDiff, type Lens, VetdiffError } from "@vetdiff/core";
import { formatBytes } from "@vetdiff/utils";
import type { Memory, Recalled } from "../cache/memory.js";
import type { Session } from "../session.js";
import { type Batch, MAX_REQUEST_BYTES, packFiles, RESERVE_BYTES, splitBatch } from "./pack.js";
import type { Prompter } from "./prompter.js";

/** What one lens has to read, and what it has read before. */
export interface LensPlan {
  lens: Lens;
  requests: PlannedRequest[];
  recalled: Map<FileDiff, Recalled>;
}

export interface PlannedRequest {
  /** What a review with an empty cache would send together. */
  planned: Batch;
  /** The parts of it that the cache has no answer for. */
  unread: Batch;
}

// However much code context the settings allow, the diff gets at least two thirds of a request.
const MAX_CONTEXT_SHARE = 1 / 3;

/** Packs the redacted files into requests, without regard to the cache. */
export async function planBatches(
  { job }: Session,
  prompter: Prompter,
  files: readonly FileDiff[],
): Promise<Batch[]> {
  const { maxCodeContextBytes, maxRequestBytes } = job.limits;
  const room = await prompter.roomBeside([]);
  if (room < RESERVE_BYTES) throw noRoom();
  // The code context is not gathered yet. In JSON it takes at most twice its budget.
  const forContext = prompter.code ? Math.min(2 * maxCodeContextBytes, room * MAX_CONTEXT_SHARE) : 0;
  async function fit(batch: Batch): Promise<Batch[]> {
    if ((await prompter.roomBeside(batch)) >= forContext) return [batch];
    const halves = splitBatch(batch);
    if (!halves) throw noRoom();
    return (await Promise.all(halves.map(fit))).flat();
  }

  const limit = Math.min(maxRequestBytes, Math.floor((room - forContext) * 0.9));
  let batches = packFiles(
    files.map((file) => [file]),
    limit,
  );
  if (batches.length > 1 && prompter.code) batches = packFiles(await prompter.code.relate(files), limit);
  return (await Promise.all(batches.map(fit))).flat();
}

export async function planLens(
  lens: Lens,
  batches: readonly Batch[],
  memory: Memory | null,
): Promise<LensPlan> {
  const recalled = (await memory?.recall(lens)) ?? new Map<FileDiff, Recalled>();
  const requests = batches
    .map((planned) => ({ planned, unread: planned.filter(({ file }) => !recalled.has(file)) }))
    .filter(({ unread }) => unread.length > 0);
  return { lens, requests, recalled };
}

function noRoom(): VetdiffError {
  const message = `The context and instructions leave no room for the diff in a request of ${formatBytes(MAX_REQUEST_BYTES)}.`;
  return new VetdiffError("PROMPT_TOO_LONG", message, {
    hint: "Lower AI_REVIEW_MAX_CONTEXT_BYTES, or shorten the system prompt, the user context or the objective.",
  });
}
