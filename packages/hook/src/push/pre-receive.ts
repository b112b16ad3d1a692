import { memoize, throwIfAborted, toVetdiffError } from "@vetdiff/core";
import type { History } from "@vetdiff/git-adapters";
import { checkOptions, inRepository, inSandbox, type Workspace } from "@vetdiff/sdk/internal";
import { type JobOptions, reviewAsJob } from "../jobs/attach.js";
import type { PushOptions, PushResult, RefUpdate, UpdateResult } from "./model.js";
import { mayOverride, OVERRIDE_OPTION, type OverrideOptions, takeOverride } from "./override.js";
import { planUpdate } from "./plan.js";
import { outcomeOf, previewUpdate, reviewUpdate } from "./review-update.js";
import { adviseOnIssues, exitCodeOf, type Settled, settleUpdates } from "./run-push.js";
import { overridesOf, readServerSetup } from "./server-setup.js";
import { parseUpdates, type RefFilter, whyIgnored } from "./updates.js";

export interface PreReceiveOptions
  extends Omit<PushOptions, "requireModel">,
    RefFilter,
    OverrideOptions,
    JobOptions {
  /** The hook's standard input, or the updates themselves. */
  input: string | readonly RefUpdate[];
  /** A new branch is reviewed from where it left this one. `main` when absent, or HEAD's if there is no `main`. */
  defaultBranch?: string;
  /** Reviews and reports, and takes every push. */
  reportOnly?: boolean;
  /** Reviews in a detached job. */
  async?: boolean;
  /** The exit code while that job has not finished. 1 when absent, which refuses the push until it has. */
  queueExitCode?: number;
}

/**
 * A server's gate. It fails closed: whatever goes wrong is in the result, with an exit code other than 0.
 * A model is required unless `local` is set.
 */
export async function preReceive(options: PreReceiveOptions): Promise<PushResult> {
  let result: PushResult;
  try {
    checkOptions(options);
    const updates = typeof options.input === "string" ? parseUpdates(options.input) : options.input;
    result = await inRepository(options, (workspace) => gate(workspace, updates, options));
  } catch (cause) {
    throwIfAborted(options.signal);
    const error = toVetdiffError(cause).toJSON();
    result = {
      exit_code: 2,
      updates: [],
      error,
      advice: ["The push was refused, because it could not be reviewed."],
    };
  }
  if (!options.reportOnly || result.exit_code === 0) return result;
  const isQueued = exitCodeOf(result.updates, 0) === 0 && !result.error;
  const verdict = isQueued ? "Its review goes on." : "It would have been refused.";
  return {
    ...result,
    exit_code: 0,
    advice: [`This server only reports, so the push was accepted. ${verdict}`],
  };
}

async function gate(
  workspace: Workspace,
  updates: readonly RefUpdate[],
  given: PreReceiveOptions,
): Promise<PushResult> {
  const options = { ...given, requireModel: !given.local };
  const outside =
    options.sandboxOnly && !inSandbox() ? "--sandbox-only is set, and this is not a sandbox" : null;
  const override = options.preview ? null : await takeOverride(workspace, updates, options);
  const server = memoize<void, ReturnType<typeof readServerSetup>>(() => readServerSetup(workspace, options));
  // One wait for the whole push, however many refs it has.
  const deadline = Date.now() + (options.attachTimeoutSeconds ?? 30) * 1000;

  const results = await settleUpdates(
    updates,
    options,
    (update) => outside ?? whyIgnored(update, options),
    async (update): Promise<Settled> => {
      if (override) return { outcome: "overridden", detail: override };
      const history = await workspace.repository.history();
      const plan = await planUpdate(history, update, await upstreamOf(history, options.defaultBranch));
      const { connection, ...rules } = await server();
      const reviewer = { workspace, options, host: overridesOf(rules, connection) };
      if (options.preview) return { outcome: "previewed", preview: await previewUpdate(reviewer, plan) };
      if (options.async && plan.base !== plan.commit)
        return reviewAsJob(reviewer, plan, rules, { ...options, deadline });
      return outcomeOf(await reviewUpdate(reviewer, plan));
    },
  );
  const exit_code = exitCodeOf(results, options.queueExitCode);
  return {
    exit_code,
    updates: results,
    advice: advise(results, exit_code, mayOverride(workspace.project.env, options)),
  };
}

async function upstreamOf(history: History, defaultBranch: string | undefined): Promise<string[]> {
  // In full, or a tag of that name would stand in for it.
  const named = await history.commit(`refs/heads/${(defaultBranch ?? "main").replace(/^refs\/heads\//, "")}`);
  const tip = named ?? (defaultBranch === undefined ? await history.commit("HEAD") : null);
  return tip ? [tip] : [];
}

function advise(results: readonly UpdateResult[], exitCode: number, canOverride: boolean): string[] {
  const isQueued = results.some(({ outcome }) => outcome === "queued");
  if (exitCode === 0) return isQueued ? ["The push was accepted, and its review goes on."] : [];
  const errors = new Set(results.flatMap(({ outcome, error }) => (outcome === "error" ? [error?.code] : [])));
  const isTooLarge = errors.delete("DIFF_TOO_LARGE");
  return [
    exitCodeOf(results, 0) === 0
      ? "The push was not accepted yet, because its review is still running."
      : "The push was refused.",
    ...adviseOnIssues(
      results,
      (fingerprint) =>
        `If an issue is wrong, an administrator can run on the server: vetdiff dismiss ${fingerprint} -m "why"`,
    ),
    isTooLarge &&
      "Push fewer commits at a time, with git push <remote> <earlier commit>:refs/heads/<branch>, or ask an administrator to raise --max-diff-bytes.",
    errors.size > 0 &&
      "Nothing passes unread. Push again, and if this recurs show the error to an administrator.",
    isQueued && "Push again in a little while: the same push picks up the result.",
    canOverride && `You may skip the review, which is logged: git push -o ${OVERRIDE_OPTION}="why"`,
  ].filter((line) => typeof line === "string");
}
