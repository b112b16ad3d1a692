import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { invalidArgument, makeVisible, type Review } from "@vetdiff/core";
import { createRedact, loadConnection } from "@vetdiff/sdk";
import { JOBS_DIR } from "../paths.js";
import type { UpdateDecision } from "../push/model.js";
import type { Plan } from "../push/plan.js";
import { CHECKS_ONLY, outcomeOf, type Reviewer, reviewUpdate } from "../push/review-update.js";
import { toStoredRules } from "../stored-rules.js";
import {
  appendLog,
  type JobInput,
  keyOf,
  readLog,
  readResult,
  VERDICT_PREFIX,
  writeJobFile,
} from "./files.js";
import { startWorker, withConnection } from "./start-worker.js";
import { JobStore } from "./store.js";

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
  options: JobOptions & { deadline: number },
): Promise<UpdateDecision> {
  const { project, rules, options: asked } = reviewer;
  const { maxWorkers = 2, program, onLog, deadline } = options;
  if (asked.model || asked.checks?.length) {
    const hint = "Review without `async`, or configure the model in the settings.";
    throw invalidArgument(
      "A job runs in another process, which your own model and checks cannot reach.",
      hint,
    );
  }
  const store = new JobStore(join(project.root, JOBS_DIR), asked.signal);
  const input: JobInput = {
    format: 1,
    setup: toStoredRules(rules),
    instructions: rules.instructionFiles ?? {},
    plan,
    objective: asked.objective,
    local: asked.local,
    maxWorkers,
    configDir: project.env.AI_REVIEW_CONFIG_DIR,
  };
  const key = keyOf(input);
  const dir = store.dirOf(key);
  const known = store.read(key);
  if (!known || known.state === "error") {
    const blocked = await failEarly(reviewer, plan);
    if (blocked) return outcomeOf([blocked]);
  }

  const label = `${await createRedact()(plan.ref, "")} at ${plan.commit.slice(0, 12)}`;
  const { isNew, earlier } = await store.submit(
    { key, label },
    () => readResult(dir) !== null,
    async () => {
      const history = await project.repository.history();
      await history.pack([plan.tag ?? plan.commit, ...(plan.base ? [plan.base] : [])], join(dir, "objects"));
      await writeJobFile(dir, "input.json", input);
      appendLog(dir, `Queued ${label}`);
    },
  );
  const isReused = !isNew && earlier?.state === "done";
  onLog?.(`Job ${key} ${isNew ? "is queued" : isReused ? "is done" : "is under way"}.`);
  if (earlier?.error) onLog?.(`It runs again, after this error: ${makeVisible(earlier.error.message)}`);
  const detail = isReused ? "the job's earlier result is reused" : undefined;
  const env = withConnection(project.env, asked.settings);

  let [shown, dispatched] = [readLog(dir).length, 0];
  for (;;) {
    const status = store.read(key);
    const log = readLog(dir);
    const fresh = log.slice(shown).map((line) => line.slice(line.indexOf(" ") + 1));
    // The verdict is left out, since the result is printed next.
    for (const line of fresh) if (!line.startsWith(VERDICT_PREFIX)) onLog?.(line);
    shown = log.length;
    if (status?.state === "done" || status?.state === "error") {
      const reviews = readResult(dir);
      if (status.state === "done" && reviews) return { ...outcomeOf(reviews), detail, job: key };
      return { outcome: "error", error: status.error, ...(reviews && outcomeOf(reviews)), job: key };
    }
    const needsWorker = status && (status.state === "queued" || store.isOrphan(status));
    if (needsWorker && Date.now() - dispatched > DISPATCH_MS) {
      await store.dispatch(maxWorkers, (job, ticket) => startWorker(job, ticket, { program, env }));
      dispatched = Date.now();
    }
    if (Date.now() >= deadline) return { outcome: "queued", job: key };
    await sleep(POLL_MS, undefined, { signal: asked.signal });
  }
}

/** What needs no model is checked before a job is made: a missing key, the byte cap, and the local checks. */
async function failEarly(reviewer: Reviewer, plan: Plan): Promise<Review | null> {
  const { project, rules, options } = reviewer;
  if (options.local) return null;
  await loadConnection(project, rules, options);
  const run = (store: boolean | undefined) =>
    reviewUpdate({ ...reviewer, options: { ...options, ...CHECKS_ONLY, store } }, plan);
  return (await run(false)).verdict === "fail" ? run(options.store) : null;
}
