import type { FileDiff, Model } from "@vetdiff/core";
import type { Placed } from "../cache/entry.js";
import type { Memory } from "../cache/memory.js";
import type { Draft } from "../issues/build.js";
import { placeFinding } from "../issues/place-findings.js";
import { failuresOfUnplaced } from "../issues/unplaced.js";
import { withHeartbeat } from "../progress.js";
import type { Session } from "../session.js";
import { distinct, type Finding } from "./answer.js";
import { createClient } from "./client.js";
import type { Batch } from "./pack.js";
import type { LensPlan } from "./plan.js";
import type { Prompter } from "./prompter.js";
import { reviewBatch } from "./review-batch.js";

export interface LensRun {
  model: Model;
  prompter: Prompter;
  plans: readonly LensPlan[];
  memory: Memory | null;
}

const MAX_SUMMARIES = 5;

/** Runs every lens over its batches, hands over each lens's issues as it ends, and returns the summary. */
export async function runLenses(
  session: Session,
  { model, prompter, plans, memory }: LensRun,
  report: (drafts: Draft[]) => void,
): Promise<string> {
  const ask = createClient(session, model);
  const total = plans.reduce((sum, { requests }) => sum + requests.length, 0);

  async function runLens(
    { lens, requests, recalled }: LensPlan,
    index: number,
    step: () => void,
  ): Promise<string[]> {
    session.emit({ type: "lens_start", lens: lens.id, index, total: plans.length });
    const place = (findings: Finding[]) =>
      Promise.all(
        distinct(findings).map(async (given): Promise<Placed> => {
          const finding = await redactFinding(session, given);
          return { finding, draft: await placeFinding(session, finding, lens.id) };
        }),
      );
    const record = memory?.recorder(lens);
    const results = await Promise.all(
      requests.map(async (request) => {
        const result = await reviewBatch(session, ask, prompter, lens, request);
        const placed = await place(result.findings);
        const drafts = placed.map(({ draft }) => draft);
        result.failures.push(...failuresOfUnplaced(session, request.unread, drafts));
        const summaries = await Promise.all(
          result.summaries.map((summary) => session.redactor.scan(summary, "")),
        );
        // At once, so that a review that is stopped keeps what it has paid for.
        await record?.(request.unread, { ...result, summaries }, placed);
        step();
        return { failures: result.failures, summaries, placed };
      }),
    );
    const failures = results.flatMap((result) => result.failures);
    for (const { batch, error } of failures)
      session.coverage.fail(
        filesOf(batch).map(({ path }) => path),
        `lens ${lens.id}`,
        error,
      );
    const earlier = await place([...recalled.values()].flatMap(({ findings }) => findings));
    const drafts = [...earlier, ...results.flatMap(({ placed }) => placed)].map(({ draft }) => draft);
    report(drafts);
    session.emit({
      type: "lens_complete",
      lens: lens.id,
      issues: drafts.length,
      failed: failures.length > 0,
    });
    return [
      ...results.flatMap(({ summaries }) => summaries),
      ...[...recalled.values()].map(({ summary }) => summary),
    ].filter(Boolean);
  }

  const summaries = await withHeartbeat(session, total, (step) =>
    Promise.all(plans.map((plan, index) => runLens(plan, index, step))),
  );
  const read = plans.map(
    ({ requests, recalled }) =>
      new Set([...requests.flatMap(({ unread }) => filesOf(unread)), ...recalled.keys()]),
  );
  session.coverage.markReviewed(
    [...(read[0] ?? [])].filter((file) => read.every((files) => files.has(file))).map(({ path }) => path),
  );
  session.usage.cached_files = cachedFiles(plans);
  // Every lens describes the same change, so one lens's account is enough.
  return [...new Set(summaries.find((some) => some.length > 0))].slice(0, MAX_SUMMARIES).join(" ");
}

/** How many files no lens has to read again. */
export function cachedFiles(plans: readonly LensPlan[]): number {
  return [...(plans[0]?.recalled.keys() ?? [])].filter((file) =>
    plans.every(({ recalled }) => recalled.has(file)),
  ).length;
}

function filesOf(batch: Batch): FileDiff[] {
  return batch.map((part) => part.file);
}

/** The model saw no secret, but an agent that serves as the model may know one. */
async function redactFinding({ redactor }: Session, finding: Finding): Promise<Finding> {
  const redacted = { ...finding };
  for (const key of ["title", "file", "quote", "rationale", "recommendation", "replacement"] as const) {
    const text = finding[key];
    if (text) redacted[key] = await redactor.scan(text, "");
  }
  if (!finding.refutation) return redacted;
  const { reason, file, quote } = finding.refutation;
  const redact = (text: string) => redactor.scan(text, "");
  return {
    ...redacted,
    refutation: { reason: await redact(reason), file: await redact(file), quote: await redact(quote) },
  };
}
