import { checkPath } from "./disk/work-tree.js";
import { entryBetween } from "./journal/entry.js";
import { runStep } from "./journal/run-step.js";
import { foldEdits } from "./pending/fold.js";
import { withOwnEdits } from "./pending/settle.js";
import type { TurnPorts } from "./ports.js";
import { inSession } from "./session.js";
import { PLAIN, sameVersion } from "./versions.js";

/**
 * Says that the person has just saved a file over the bytes `before` (null for a new one), so that this
 * edit joins the baseline even while an agent is at work. `path` is from the root.
 */
export async function claimEdit(ports: TurnPorts, path: string, before: Uint8Array | null): Promise<void> {
  checkPath(path);
  return inSession(ports, async (session) => {
    const { store, state } = session;
    // After an agent's stop hook, every edit is the person's already.
    if (!state?.turn || (state.turn.agent && state.turn.ended)) return;
    const { tree } = await store.capture({ keep: state.baseline });
    const [baseline, disk] = await Promise.all([
      store.version(state.baseline, path),
      store.version(tree, path),
    ]);
    const seen = before && { mode: disk?.mode ?? PLAIN, blob: await store.writeBlob(before) };
    if (!disk || sameVersion(seen, disk)) return;
    const file = await foldEdits(store, { path, baseline, seen, disk }, new Map(state.notes).get(path));
    const after = await withOwnEdits(store, state, tree, [file]);
    const description = `take your edit of ${path} into the baseline`;
    const entry = entryBetween(state, after, { action: "edit", description, personal: true });
    await runStep(session, { ...state, seen: await store.editTree(state.seen, [[path, disk]]) }, entry, "do");
  });
}
