import { checkOptions, inRepository, readSetupFor, type Workspace } from "@vetdiff/sdk/internal";
import { hasLfsObjects } from "../install/lfs.js";
import { Site } from "../install/site.js";
import { explainMissingModel } from "../missing-model.js";
import { checkUnreviewed } from "./check-unreviewed.js";
import type { PushOptions, PushResult, RefUpdate, UpdateResult } from "./model.js";
import type { Plan } from "./plan.js";
import { createPushPlanner } from "./plan-push.js";
import { outcomeOf, previewUpdate, type Reviewer, reviewUpdate, withChange } from "./review-update.js";
import { adviseOnIssues, exitCodeOf, type Gate, settleUpdates } from "./run-push.js";
import { splitInput } from "./updates.js";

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
    const results = await settleUpdates(updates, options, gateIn(workspace, options));
    const exit_code = exitCodeOf(results);
    return { exit_code, updates: results, advice: exit_code === 0 ? [] : await advise(workspace, results) };
  });
}

function gateIn(workspace: Workspace, options: PrePushOptions): Gate {
  const planOf = createPushPlanner(workspace.repository, options);
  const reviewerFor = async (plan: Plan | null): Promise<Reviewer> => {
    const asked = plan ? { ...withChange(options, plan), gate: true } : options;
    const { files, ...source } = await readSetupFor(workspace, asked);
    return { workspace, options, host: { kept: { ...source, instructions: () => files } } };
  };
  return {
    filter: {},
    async review(update) {
      const plan = await planOf(update);
      const reviewer = await reviewerFor(plan);
      if (options.preview) return { outcome: "previewed", preview: await previewUpdate(reviewer, plan) };
      return outcomeOf(await reviewUpdate(reviewer, plan).catch(explainMissingModel("pre-push", options)));
    },
    async search(update, searched) {
      const history = await workspace.repository.history();
      // A tag may point at a blob, and then brings only its message.
      const plan = (await history.commit(update.new)) ? await planOf(update) : null;
      return checkUnreviewed(await reviewerFor(plan), update, [...(plan?.known ?? []), ...searched]);
    },
  };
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
