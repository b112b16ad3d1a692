import { type Decision, type SnapshotStore, VetdiffError } from "@vetdiff/core";
import { obstacleTo } from "./disk/work-tree.js";
import { displacedAmong } from "./pending/displace.js";
import type { Choice } from "./pending/select.js";
import type { View } from "./pending/view.js";

const UNSEEN =
  "it changed after the turn's end, so the edit may be yours; `vetdiff changes` takes it into the turn";

/** Refuses a reject for which the pending hunks as a whole may not be the agent's. */
export function checkMayReject(
  view: View,
  { force, fromHead }: { force?: boolean; fromHead?: boolean },
): void {
  if (!view.state.turn && !fromHead) {
    const message = "There is no snapshot, so the agent's edits cannot be told from yours.";
    throw new VetdiffError("NO_SNAPSHOT", message, {
      hint: "Pass --from-head to go back to HEAD, your own edits included. Next time, run `vetdiff snapshot` first.",
    });
  }
  const hint = "Look at `vetdiff changes`, then pass --force to reject all the same.";
  if (view.snapshotFailed && view.state.turn && !force) {
    const message = "The last snapshot failed, so a reject would go back to an older one.";
    throw new VetdiffError("SNAPSHOT_FAILED", message, { hint });
  }
  if (view.moved && !force) {
    const message = `HEAD has moved ${view.moved}, so a reject may take back more than the agent did.`;
    throw new VetdiffError("HEAD_MOVED", message, { hint });
  }
}

/** Separates the hunks that may be decided from those to skip. Skipping one that was named by its id is an error. */
export async function checkChoices(
  store: SnapshotStore,
  view: View,
  choices: readonly Choice[],
  action: Decision["action"],
  named: boolean,
): Promise<{ taken: Choice[]; skipped: Decision["skipped"] }> {
  const unseen = await unseenPaths(store, view, choices);
  const reasons = new Map<Choice, string>();
  for (const choice of choices) {
    const { file, hunk, byId } = choice;
    const mixed =
      hunk.mixed && !byId && `it holds your own edits too; \`vetdiff reject ${hunk.id}\` takes both back`;
    const reason =
      (unseen.has(file.path) && !byId && UNSEEN) || (action === "reject" && (file.guard ?? mixed));
    if (reason) reasons.set(choice, reason);
  }
  const clear = choices.filter((choice) => !reasons.has(choice));
  if (action === "accept") {
    const chosen = new Set(clear.map(({ file }) => file));
    const deleted = view.files.filter((file) => !file.new && !chosen.has(file));
    const displacedBy = displacedAmong(deleted.map(({ path }) => path));
    for (const choice of clear) {
      const other = displacedBy(choice.file.path);
      if (other) reasons.set(choice, `it takes the place of ${other}, whose deletion is still pending`);
    }
  } else {
    const toRemove = new Set(clear.filter(({ file }) => !file.old).map(({ file }) => file.path));
    for (const choice of clear.filter(({ file }) => !file.new)) {
      const obstacle = obstacleTo(store.root, choice.file.path, toRemove);
      const name = obstacle === choice.file.path ? "a pipe, socket or device" : obstacle;
      if (name !== null) reasons.set(choice, `${name} is in its way`);
    }
  }

  const taken = choices.filter((choice) => !reasons.has(choice));
  for (const [{ file, byId }, reason] of reasons) {
    if (!byId && (taken.length > 0 || !(named || reason === UNSEEN))) continue;
    const message = `${file.path} was left alone: ${reason}.`;
    if (reason === UNSEEN) {
      throw new VetdiffError("HUNK_STALE", message, {
        hint: "If the edit is yours, `vetdiff snapshot` keeps it.",
      });
    }
    if (action === "accept") {
      throw new VetdiffError("INVALID_ARGUMENT", message, {
        hint: "Accept the deletion too, or first. `vetdiff changes` gives its id.",
      });
    }
    throw new VetdiffError("NOT_RESTORABLE", message, { hint: "Edit or remove it by hand, or accept it." });
  }
  return {
    taken,
    skipped: [...reasons].map(([{ file, hunk }, reason]) => ({ path: file.path, id: hunk.id, reason })),
  };
}

/** Files that changed after the turn's hunks were shown. If one of them had hunks, those are stale. */
async function unseenPaths(
  store: SnapshotStore,
  { state, capture }: View,
  choices: readonly Choice[],
): Promise<Set<string>> {
  if (!state.turn?.ended) return new Set();
  const unseen = new Set((await store.compareTrees(state.seen, capture.tree)).map(({ path }) => path));
  if (unseen.size === 0) return unseen;
  const shown = new Set((await store.compareTrees(state.baseline, state.seen)).map(({ path }) => path));
  const stale = choices.find(({ file, byId }) => !byId && unseen.has(file.path) && shown.has(file.path));
  if (!stale) return unseen;
  const message = `${stale.file.path} has changed since its hunks were shown, so nothing was decided.`;
  throw new VetdiffError("HUNK_STALE", message, {
    hint: "If the new edit is yours, `vetdiff snapshot` keeps it. Then look at `vetdiff changes` again.",
  });
}
