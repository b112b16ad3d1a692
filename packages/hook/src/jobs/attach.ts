import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Review, VetdiffError } from "@vetdiff/core";
import { JobStore } from "@vetdiff/job-store";
import { JOBS_DIR, loadPipeline } from "@vetdiff/sdk/internal";
import type { Plan } from "../push/plan.js";
import { outcomeOf, type Reviewer, reviewUpdate } from "../push/review-update.js";
import type { Settled } from "../push/run-push.js";
import type { ServerSetup } from "../push/server-setup.js";
import { appendLog, type JobInput, keyOf, readLog, readResult, writeJobFile } from "./files.js";
import { startWorker } from "./start-worker.js";

export interface JobOptions {
  /** How long to wait for a job. 30 when absent. */
  attachTimeoutSeconds?: number;
  /** The most workers at once in this repository. 2 when absent. */
  maxWorkers?: number;
  /** The command that runs vetdiff, to which `worker --job <dir>` is added. `["vetdiff"]` when absent. */
  program?: readonly string[];
  /** Hears what becomes of a job, and the lines of its log, while the push waits. */
  onLog?(line: string): void;
}

const POLL_MS = 100;
const DISPATCH_MS = 1000;

/** Starts the update's job, joins it or takes its result, and waits until the deadline at most. */
export async function reviewAsJob(
  reviewer: Reviewer,
  plan: Plan,
  rules: ServerSetup,
  options: JobOptions & { deadline: number },
): Promise<Settled> {
  const { workspace, options: asked } = reviewer;
  const { maxWorkers = 2, program = ["vetdiff"], onLog, deadline } = options;
  if (asked.model || asked.checks?.length) {
    throw new VetdiffError(
      "INVALID_ARGUMENT",
      "A job runs in another process, which your own model and checks cannot reach.",
      {
        hint: "Review without `async`, or configure the model in the settings.",
      },
    );
  }
  const store = new JobStore(join(workspace.project.root ?? "", JOBS_DIR), asked.signal);
  const input: JobInput = {
    format: 1,
    ...rules,
    plan,
    objective: asked.objective,
    local: asked.local,
    maxWorkers,
  };
  const key = keyOf(input);
  const [dir, name] = [store.dirOf(key), `Job ${key.slice(0, 12)}`];
  const known = store.read(key);
  if (!known || known.state === "error") {
    const blocked = await failAtOnce(reviewer, plan);
    if (blocked) return outcomeOf(blocked);
  }

  const label = `${plan.ref} at ${plan.commit.slice(0, 12)}`;
  const { isNew, earlier } = await store.submit(
    { key, label },
    () => readResult(dir) !== null,
    async () => {
      const history = await workspace.repository.history();
      await history.pack([plan.commit, ...(plan.base ? [plan.base] : [])], join(dir, "objects"));
      await writeJobFile(dir, "input.json", input);
      appendLog(dir, `Queued ${label}`);
    },
  );
  if (earlier?.error) onLog?.(`${name} ended in an error, and runs again. It said: ${earlier.error.message}`);
  onLog?.(
    `${name} ${isNew ? "is queued" : earlier?.state === "done" ? "has reviewed this already" : "is under way"}: ${key}`,
  );

  let [shown, dispatched] = [readLog(dir).length, 0];
  for (;;) {
    const status = store.read(key);
    const log = readLog(dir);
    for (const line of log.slice(shown)) onLog?.(line.slice(line.indexOf(" ") + 1));
    shown = log.length;
    if (status?.state === "done" || status?.state === "error") {
      const reviews = readResult(dir);
      if (status.state === "done" && reviews) return { ...outcomeOf(reviews), job: key };
      return { outcome: "error", error: status.error, ...(reviews && outcomeOf(reviews)), job: key };
    }
    if (
      status &&
      (status.state === "queued" || store.isOrphan(status)) &&
      Date.now() - dispatched > DISPATCH_MS
    ) {
      await store.dispatch(maxWorkers, (job) => startWorker(job, program, workspace.project.env));
      dispatched = Date.now();
    }
    if (Date.now() >= deadline)
      return {
        outcome: "queued",
        detail: `vetdiff show-job ${key.slice(0, 12)} follows it on the server`,
        job: key,
      };
    await sleep(POLL_MS, undefined, { signal: asked.signal });
  }
}

/** What needs no model is settled before a job is made: a missing key, the byte cap, and the local checks. */
async function failAtOnce(reviewer: Reviewer, plan: Plan): Promise<Review[] | null> {
  const { workspace, options, host } = reviewer;
  if (options.local) return null;
  const settings = host.kept?.connection ? { ...host.kept.setup.values, ...host.kept.connection } : null;
  (await loadPipeline()).chooseModel(options, settings, workspace.project.env, []);
  const run = (store: boolean | undefined) =>
    reviewUpdate(
      { ...reviewer, options: { ...options, local: true, requireModel: false, onEvent: undefined, store } },
      plan,
    );
  return outcomeOf(await run(false)).outcome === "failed" ? run(options.store) : null;
}
