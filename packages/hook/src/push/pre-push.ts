import { checkOptions, inRepository, readSetupFor } from "@vetdiff/sdk/internal";
import { explainMissingModel } from "../missing-model.js";
import type { PushOptions, PushResult, RefUpdate } from "./model.js";
import { planUpdate } from "./plan.js";
import { outcomeOf, previewUpdate, reviewUpdate, withChange } from "./review-update.js";
import { adviseOnIssues, exitCodeOf, type Settled, settleUpdates } from "./run-push.js";
import { splitInput, whyIgnored } from "./updates.js";

export interface PrePushOptions extends PushOptions {
  /** The hook's standard input. */
  input: string;
  /** The hook's first argument: the remote's name, or its URL when it has none. */
  remote?: string;
}

const MAX_REMOTE_BRANCHES = 200;

/** Reviews what each pushed branch has that the remote lacks, by rules that it did not write itself. */
export async function prePush(options: PrePushOptions): Promise<PushResult> {
  checkOptions(options);
  // The local ref is as the person typed it, spaces and all: `HEAD@{1 hour ago}`.
  const input = options.input.replace(/^.+(?=(?: [^ \r\n]+){3}\r?$)/gm, "local");
  const updates = splitInput(input, 4, "<local ref> <local id> <remote ref> <remote id>").map(
    ([, current = "", ref = "", old = ""]): RefUpdate => ({ old, new: current, ref }),
  );
  const results = await inRepository(options, (workspace) =>
    settleUpdates(
      updates,
      options,
      (update) => whyIgnored(update, {}),
      async (update): Promise<Settled> => {
        const history = await workspace.repository.history();
        // A remote that was never fetched from may still hold what the others have.
        const own = await history.tips(`refs/remotes/${options.remote ?? "origin"}/`, MAX_REMOTE_BRANCHES);
        const upstream = own.length > 0 ? own : await history.tips("refs/remotes/", MAX_REMOTE_BRANCHES);
        const plan = await planUpdate(history, update, upstream);
        const { files, ...source } = await readSetupFor(workspace, {
          ...withChange(options, plan),
          gate: true,
        });
        const reviewer = { workspace, options, host: { kept: { ...source, instructions: () => files } } };
        if (options.preview) return { outcome: "previewed", preview: await previewUpdate(reviewer, plan) };
        return outcomeOf(await reviewUpdate(reviewer, plan).catch(explainMissingModel("pre-push", options)));
      },
    ),
  );
  const exit_code = exitCodeOf(results);
  const advice = [
    "The push was stopped.",
    ...adviseOnIssues(
      results,
      (fingerprint) => `If an issue is wrong: vetdiff dismiss ${fingerprint} -m "why"`,
    ),
    "To push without a review: git push --no-verify",
  ];
  return { exit_code, updates: results, advice: exit_code === 0 ? [] : advice };
}
