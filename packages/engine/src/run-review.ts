import {
  computeVerdict,
  type FileDiff,
  findDismissal,
  formatDiff,
  type Model,
  type Preview,
  type Review,
  type SuppressedIssue,
  throwIfAborted,
  toVetdiffError,
} from "@vetdiff/core";
import { reviewTask } from "@vetdiff/lenses";
import { createMemory } from "./cache/memory.js";
import { decodeHunks } from "./change/decode-hunks.js";
import { selectFiles } from "./change/select.js";
import { describeOutcome, describePlan, describeUnanchored } from "./describe.js";
import { createNumbering, type Draft } from "./issues/build.js";
import { runChecks } from "./issues/run-checks.js";
import { type Findings, settle, whyHidden } from "./issues/settle.js";
import type { ReviewJob } from "./job.js";
import { planBatches, planLens } from "./model/plan.js";
import { createPrompter, fullExtras } from "./model/prompter.js";
import { type LensRun, runLenses } from "./model/run-lenses.js";
import { openSession, type Session } from "./session.js";

/**
 * Reviews a change. A failing or incomplete review is a result; it rejects only when there can be no
 * review at all, or when it is aborted.
 */
export async function runReview(job: ReviewJob): Promise<Review> {
  const session = await openSession({ ...job, change: await decodeHunks(job.change) });
  const review = await reviewChange(session);
  session.emit({ type: "complete", review });
  return review;
}

/** The first request of each lens for each batch, exactly as `runReview` would send it with nothing cached. Nothing is sent. */
export async function previewReview(job: ReviewJob): Promise<Preview> {
  const session = await openSession({ ...job, change: await decodeHunks(job.change) });
  const { files, excluded } = await selectFiles(session);
  if (files.length === 0 || job.lenses.length === 0) {
    const why =
      files.length > 0
        ? "only the local checks would run"
        : excluded.length > 0
          ? "every changed file is excluded"
          : "the change is empty";
    return session.redactor.known({
      requests: [],
      notices: [...session.notices],
      hint: job.change.hint ?? why,
    });
  }
  const redacted = await session.reader.redact(files, excluded);
  const prompter = await createPrompter(session);
  const batches = await planBatches(session, prompter, redacted);
  const requests = job.lenses.flatMap((lens) =>
    batches.map(async (batch) => {
      const extras = await fullExtras(session, prompter, batch);
      return { lens: lens.id, messages: await prompter.messages(batch, reviewTask(lens), extras) };
    }),
  );
  return { requests: await Promise.all(requests), notices: session.redactor.known([...session.notices]) };
}

async function reviewChange(session: Session): Promise<Review> {
  const { job, signal } = session;
  throwIfAborted(signal);
  const selection = await selectFiles(session);
  const redacted = await session.reader.redact(selection.files, selection.excluded);
  const model = redacted.length > 0 && job.lenses.length > 0 ? job.model : null;
  const run = model && (await prepareLenses(session, model, redacted));
  session.emit({ type: "start", id: session.blank.id, plan: describePlan(job, selection, run) });
  if (job.withDiff) session.emit({ type: "diff", diff: formatDiff(redacted) });

  const found: Findings = { issues: [], suppressed: [] };
  const number = createNumbering();
  const report = (drafts: Draft[]): void => {
    for (const issue of number(drafts)) {
      const dismissal = findDismissal(issue, job.rules.dismissals ?? []);
      if (dismissal) found.suppressed.push({ ...issue, reason: "dismissed", detail: dismissal.reason });
      else if ("reason" in issue) found.suppressed.push(issue as SuppressedIssue);
      else {
        found.issues.push(issue);
        if (!whyHidden(issue, job.limits)) session.emit({ type: "issue", issue });
      }
    }
  };
  report(await runChecks(session, selection));
  const summary = run ? await runLenses(session, run, report) : "";
  throwIfAborted(signal);

  // Lenses end in any order, and the result must not depend on it.
  found.issues.sort((a, b) => (a.id < b.id ? -1 : 1));
  const review = conclude(session, settle(found, job.limits), summary, model?.id ?? null);
  return review.verdict === "skipped" ? review : save(session, review, redacted);
}

async function prepareLenses(session: Session, model: Model, files: readonly FileDiff[]): Promise<LensRun> {
  const prompter = await createPrompter(session);
  const batches = await planBatches(session, prompter, files);
  const { cache, lenses } = session.job;
  const memory = cache ? createMemory(session, prompter, batches, cache.store) : null;
  const plans = await Promise.all(lenses.map((lens) => planLens(lens, batches, memory)));
  return { model, prompter, memory, plans };
}

function conclude(session: Session, findings: Findings, summary: string, model: string | null): Review {
  const { change, limits, lenses, objective = null, profile = null } = session.job;
  const coverage = session.coverage.report(change.files, model !== null);
  const verdict = computeVerdict(findings.issues, coverage, limits.failOn);
  const { error } = session.coverage;
  return session.redactor.known({
    ...session.blank,
    verdict,
    summary: summary || describeOutcome(findings.issues, coverage),
    model,
    ...findings,
    coverage,
    usage: session.usage,
    fail_on: limits.failOn,
    branch: change.branch,
    commit: change.commit,
    objective,
    profile,
    lenses: model === null ? [] : lenses.map((lens) => lens.id),
    notices: [...session.notices, ...describeUnanchored(findings.suppressed, limits.failOn)],
    ...(verdict === "skipped" && change.hint && { hint: change.hint }),
    ...(error && { error: error.toJSON() }),
  });
}

async function save({ job, redactor }: Session, review: Review, files: FileDiff[]): Promise<Review> {
  if (!job.saveTo) return review;
  const { store, projectPath } = job.saveTo;
  try {
    await store.save({
      ...review,
      project_path: projectPath,
      ...(job.background && { background: true }),
      diff: redactor.known(formatDiff(files)),
    });
    return review;
  } catch (cause) {
    // A full disk must not cost the person a review that is already paid for.
    const notice = `The review was not saved: ${toVetdiffError(cause).message}`;
    return { ...review, notices: [...review.notices, notice] };
  }
}
