import { checkOptions, inRepository, readSetupFor, type Workspace } from "@vetdiff/sdk/internal";
import { hasLfsObjects } from "../install/lfs.js";
import { Site } from "../install/site.js";
import { explainMissingModel } from "../missing-model.js";
import type { PushOptions, PushResult, RefUpdate, UpdateResult } from "./model.js";
import type { Plan } from "./plan.js";
import { createPushPlanner } from "./plan-push.js";
import { outcomeOf, previewUpdate, reviewUpdate, withChange } from "./review-update.js";
import { adviseOnIssues, exitCodeOf, type Settled, settleUpdates } from "./run-push.js";
import { splitInput, whyIgnored } from "./updates.js";

export interface PrePushOptions extends PushOptions {
  /** The hook's standard input. */
  input: string;
  /** The hook's first argument: the remote's name, or its URL when it has none. */
  remote?: string;
  /** The hook's second argument: where the push goes. */
  url?: string;
}

/** Reviews what each pushed branch has that the remote lacks, by rules that it did not write itself. */
export async function prePush(options: PrePushOptions): Promise<PushResult> {
  checkOptions(options);
  // The local ref is as the person typed it, spaces and all: `HEAD@{1 hour ago}`.
  const input = options.input.replace(/^.+(?=(?: [^ \r\n]+){3}\r?$)/gm, "local");
  const updates = splitInput(input, 4, "<local ref> <local id> <remote ref> <remote id>").map(
    ([, current = "", ref = "", old = ""]): RefUpdate => ({ old, new: current, ref }),
  );
  return inRepository(options, async (workspace) => {
    const planOf = createPushPlanner(workspace.repository, options);
    const settle = async (update: RefUpdate) => settlePlan(workspace, options, await planOf(update));
    const results = await settleUpdates(updates, options, (update) => whyIgnored(update, {}), settle);
    const exit_code = exitCodeOf(results);
    return { exit_code, updates: results, advice: exit_code === 0 ? [] : await advise(workspace, results) };
  });
}

async function settlePlan(workspace: Workspace, options: PrePushOptions, plan: Plan): Promise<Settled> {
  const { files, ...source } = await readSetupFor(workspace, { ...withChange(options, plan), gate: true });
  const reviewer = { workspace, options, host: { kept: { ...source, instructions: () => files } } };
  if (options.preview) return { outcome: "previewed", preview: await previewUpdate(reviewer, plan) };
  return outcomeOf(await reviewUpdate(reviewer, plan).catch(explainMissingModel("pre-push", options)));
}

async function advise(workspace: Workspace, results: readonly UpdateResult[]): Promise<string[]> {
  const usesLfs = await hasLfsObjects(new Site(workspace, "pre-push"));
  return [
    "The push was stopped.",
    ...adviseOnIssues(
      results,
      (fingerprint) => `If an issue is wrong: vetdiff dismiss ${fingerprint} -m "why"`,
    ),
    "To push without a review: git push --no-verify",
    ...(usesLfs
      ? ["That skips the upload to Git LFS too, so first run: git lfs push <remote> <branch>"]
      : []),
  ];
}
