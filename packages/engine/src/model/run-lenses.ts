import type { Lens, Model } from "@vetdiff/core";
import type { Draft } from "../issues/build.js";
import { placeFinding } from "../issues/place-findings.js";
import type { Session } from "../session.js";
import type { Finding } from "./answer.js";
import { createClient } from "./client.js";
import type { Batch } from "./pack.js";
import type { RequestPlan } from "./plan.js";
import { reviewBatch } from "./review-batch.js";

const HEARTBEAT_MS = 1000;
const MAX_SUMMARIES = 5;

/** Runs every lens over every batch, hands over each lens's issues as it ends, and returns the summary. */
export async function runLenses(
  session: Session,
  model: Model,
  plan: RequestPlan,
  report: (drafts: Draft[]) => void,
): Promise<string> {
  const { lenses } = session.job;
  const ask = createClient(session, model);
  const total = plan.batches.length * lenses.length;
  const started = Date.now();
  let done = 0;
  const progress = () => session.emit({ type: "progress", done, total, elapsed_ms: Date.now() - started });

  async function runLens(lens: Lens, index: number): Promise<string[]> {
    session.emit({ type: "lens_start", lens: lens.id, index, total: lenses.length });
    const results = await Promise.all(
      plan.batches.map(async (batch) => {
        const result = await reviewBatch(session, ask, plan, lens, batch);
        done++;
        progress();
        return result;
      }),
    );
    const failures = results.flatMap((result) => result.failures);
    for (const { batch, error } of failures) session.coverage.fail(pathsOf(batch), `lens ${lens.id}`, error);
    const findings = results.flatMap((result) => result.findings);
    const drafts = await Promise.all(
      findings.map(async (finding) => placeFinding(session, await redactFinding(session, finding), lens.id)),
    );
    report(drafts);
    session.emit({
      type: "lens_complete",
      lens: lens.id,
      issues: drafts.length,
      failed: failures.length > 0,
    });
    return results.flatMap((result) => result.summaries).filter(Boolean);
  }

  const heartbeat = setInterval(progress, HEARTBEAT_MS);
  try {
    const summaries = await Promise.all(lenses.map(runLens));
    session.coverage.markReviewed(plan.batches.flatMap(pathsOf));
    // Every lens describes the same change, so one lens's account is enough.
    const told = [...new Set(summaries.find((some) => some.length > 0))];
    return await session.redactor.scan(told.slice(0, MAX_SUMMARIES).join(" "), "");
  } finally {
    clearInterval(heartbeat);
  }
}

function pathsOf(batch: Batch): string[] {
  return batch.map((part) => part.file.path);
}

/** The model saw no secret, but an agent that serves as the model may know one. */
async function redactFinding({ redactor }: Session, finding: Finding): Promise<Finding> {
  const redacted = { ...finding };
  for (const key of ["title", "file", "quote", "rationale", "recommendation", "replacement"] as const) {
    const text = finding[key];
    if (text) redacted[key] = await redactor.scan(text, "");
  }
  return redacted;
}
