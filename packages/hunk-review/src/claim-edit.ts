import { UNRECORDED } from "@vetdiff/core";
import { hashOf } from "@vetdiff/utils";
import { checkPath, statAt, versionOnDisk } from "./disk/work-tree.js";
import { entryBetween, prune } from "./journal/entry.js";
import { runStep } from "./journal/run-step.js";
import { withTurnLock } from "./lock.js";
import { foldEdits } from "./pending/fold.js";
import { withBaselines, withOwnEdits } from "./pending/settle.js";
import type { TurnPorts } from "./ports.js";
import { isRegular, PLAIN, sameVersion } from "./versions.js";

const MAX_CLAIMS = 200;
// Well below the size at which a capture stops recording a file, which is for the capture to judge.
const MAX_DIRECT_BYTES = 4 * 1024 * 1024;

/**
 * Says that the person has saved a file over the bytes `before` (null for a new one), so that this edit
 * joins the baseline even while an agent is at work. `path` is from the root. `after` is what they saved,
 * by default what is on disk now. Saying it twice changes nothing.
 */
export async function claimEdit(
  ports: TurnPorts,
  path: string,
  before: Uint8Array | null,
  after?: Uint8Array,
): Promise<void> {
  checkPath(path);
  return withTurnLock(ports, async (context) => {
    const { store, state } = context;
    // After an agent's stop hook, every edit is the person's already.
    if (!state?.turn || (state.turn.agent && state.turn.ended)) return;
    const baseline = await store.version(state.baseline, path);
    // A file of the baseline is recorded whatever the ignore rules say. Of any other, only a capture can tell.
    const stats = after && isRegular(baseline) ? statAt(store.root, path) : null;
    const direct =
      stats?.isFile() && stats.size <= MAX_DIRECT_BYTES ? await versionOnDisk(store, path) : null;
    const tree = direct ? null : (await store.capture({ keep: state.baseline })).tree;
    const disk = tree === null ? direct : await store.version(tree, path);
    const mode = disk?.mode === UNRECORDED ? undefined : [disk, baseline].find(isRegular)?.mode;
    const saved = after && mode ? { mode, blob: await store.writeBlob(after) } : disk;
    const replaced = before && { mode: saved?.mode ?? PLAIN, blob: await store.writeBlob(before) };
    if (!saved || sameVersion(replaced, saved)) return;

    const seen = await store.version(state.seen, path);
    const claim = hashOf(path, replaced?.blob ?? "", saved.blob).slice(0, 16);
    // If the file has been back at `before` since, the person has made the same edit again.
    const isNext = seen?.blob === replaced?.blob;
    if (!isNext && state.claims?.includes(claim)) return;

    const versions = { path, baseline, seen: replaced, disk: saved };
    const files = [await foldEdits(store, versions, new Map(state.notes).get(path))];
    const folded = await (tree === null
      ? withBaselines(store, state, files)
      : withOwnEdits(store, state, tree, files));
    const description = `take your edit of ${path} into the baseline`;
    const entry = entryBetween(state, folded, { action: "edit", description, personal: true });
    // A later write that is already known to be the agent's stays so.
    const latest = !isNext && sameVersion(seen, disk) ? seen : saved;
    const claims = [...(state.claims ?? []), claim].slice(-MAX_CLAIMS);
    const start = { ...state, claims, seen: await store.editTree(state.seen, [[path, latest]]) };
    await prune(store, await runStep(context, start, entry, "do"));
  });
}
