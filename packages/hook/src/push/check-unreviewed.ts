import type { Change } from "@vetdiff/core";
import { reviewIn } from "@vetdiff/sdk/internal";
import type { RefUpdate } from "./model.js";
import { outcomeOf, type Reviewer } from "./review-update.js";
import type { Settled } from "./run-push.js";

/**
 * Searches an update that gets no review, such as a tag, for secrets: its own message, and the commits that only it
 * brings. `known` are the commits that the other side has already. Null when there is nothing to report.
 */
export async function checkUnreviewed(
  { workspace, options, host }: Reviewer,
  update: RefUpdate,
  known: readonly string[],
): Promise<Settled | null> {
  const history = await workspace.repository.history();
  const [tag, commit, old] = await Promise.all([
    history.tag(update.new),
    history.commit(update.new),
    history.commit(update.old),
  ]);
  const tip = tag ?? commit;
  if (!tip) return null;
  const change: Change = {
    kind: "range",
    label: update.ref,
    files: [],
    trees: null,
    branch: null,
    commit,
    messages: [],
    history: history.ofChange({ tip, known: old ? [old, ...known] : known }),
  };
  const review = await reviewIn(
    workspace,
    { ...options, local: true, requireModel: false, onEvent: undefined },
    { ...host, load: async () => ({ change }) },
  );
  return review.verdict === "skipped" ? null : outcomeOf([review]);
}
