import { makeVisible, VetdiffError } from "@vetdiff/core";
import type { History } from "@vetdiff/git-adapters";
import type { RefUpdate } from "./model.js";
import { type Plan, planUpdate } from "./plan.js";
import { fullRef, isZero, type RefFilter, whyIgnored } from "./updates.js";

/** Plans an update on a server, where the default branch's work is not the pusher's. */
export async function planOnServer(
  history: History,
  update: RefUpdate,
  options: RefFilter & { defaultBranch?: string },
): Promise<{ plan: Plan; notices: string[] }> {
  const [ref, isNew] = [fullRef(update.ref), isZero(update.old)];
  if (!isNew && ref.startsWith("refs/heads/") && !(await history.commit(update.old))) {
    throw new VetdiffError("UNKNOWN_REF", `${makeVisible(update.old)} is not a commit here.`, {
      hint: "Fetch, and push again. By hand, give the commit that the branch is at, or 0 for a new branch.",
    });
  }
  const branches = await history.branches();
  const main =
    branches.find((branch) => branch.ref === fullRef(options.defaultBranch ?? "main")) ??
    branches.find(({ isHead }) => isHead && options.defaultBranch === undefined);
  const named = options.defaultBranch;
  const isMissing = !main && named !== undefined && fullRef(named) !== ref && branches.length > 0;
  const notice = `There is no branch ${makeVisible(named ?? "")}, so a new branch is reviewed from its first commit. Check the hook's --default-branch.`;
  const notices = isMissing ? [notice] : [];
  if (!main || main.ref === ref) return { plan: await planUpdate(history, update, []), notices };
  // If the default branch is not reviewed, what is merged from it has to be.
  const isTrusted = isNew || !whyIgnored({ ...update, ref: main.ref }, options);
  return { plan: await planUpdate(history, update, isTrusted ? [main.commit] : []), notices };
}
