import { type Decision, plural, toVetdiffError, VetdiffError } from "@vetdiff/core";
import { describeRejections } from "./feedback.js";
import { entryBetween, prune } from "./journal/entry.js";
import { runStep } from "./journal/run-step.js";
import { isRuleFile } from "./pending/guard.js";
import { decideHunks, type SplitFile } from "./pending/hunks.js";
import { type Choice, everyHunk, selectHunks, type Targets } from "./pending/select.js";
import { withBaselines } from "./pending/settle.js";
import { asShown, look, type View } from "./pending/view.js";
import type { Session, TurnPorts } from "./ports.js";
import { checkMayReject, screen } from "./screen.js";
import { inSession } from "./session.js";
import { type State, withEntries } from "./store/state.js";

export interface DecideOptions extends Targets {
  all?: boolean;
  /** Afterwards, stages the turn's paths that are fully decided. */
  stage?: boolean;
  /** For a reject: why, for the agent. */
  reason?: string;
  /** For a reject: goes ahead although HEAD has moved, or the last snapshot failed. */
  force?: boolean;
  /** For a reject with no snapshot: goes back to HEAD. */
  fromHead?: boolean;
}

/** Moves hunks into the baseline, or puts their old bytes back. It is one step of the journal. */
export async function decide(
  ports: TurnPorts,
  action: Decision["action"],
  options: DecideOptions,
): Promise<Decision> {
  const named = (options.targets?.length ?? 0) > 0;
  if (named ? options.all : !options.all && !(options.stage && action === "accept")) {
    const message = named ? "--all cannot go with hunks or paths." : `There is no hunk or path to ${action}.`;
    throw new VetdiffError("INVALID_ARGUMENT", message, {
      hint: "Name hunk ids or paths from `vetdiff changes`, or pass --all.",
    });
  }
  return inSession(ports, async (session) => {
    const { store, notices } = session;
    const view = await look(session);
    if (action === "reject") checkMayReject(view, options);
    const choices = options.all ? everyHunk(view.files) : selectHunks(store.root, view.files, options);
    const { taken, skipped } = await screen(store, view, choices, action, named);
    const state =
      taken.length > 0 ? await carryOut(session, view, taken, action, options.reason) : view.state;

    const chosen = new Set(taken.map(({ hunk }) => hunk));
    const remaining = everyHunk(view.files).filter(({ hunk }) => !chosen.has(hunk));
    const decided = state.turn?.decided ?? [...new Set(taken.map(({ file }) => file.path))];
    const pending = new Set(remaining.map(({ file }) => file.path));
    const staged = options.stage
      ? await stage(
          session,
          decided,
          pending,
          state.turn?.baseline ?? (await store.treeOfHead(view.capture)),
        ).catch((error: unknown) => {
          throw taken.length > 0 ? stagingFailed(action, error) : error;
        })
      : [];
    if (action === "reject" && taken.some(({ file }) => isRuleFile(file.path)))
      notices.push("A .gitignore has changed. `vetdiff changes` shows any file that it was hiding.");
    return {
      action,
      decided: taken.map(({ file, hunk }) => ({ path: file.path, id: hunk.id })),
      skipped,
      remaining: remaining.length,
      staged,
      notices,
    };
  });
}

async function carryOut(
  session: Session,
  view: View,
  taken: readonly Choice[],
  action: Decision["action"],
  reason: string | undefined,
): Promise<State> {
  const { store } = session;
  const chosen = new Set(taken.map(({ hunk }) => hunk));
  const files = [...new Set(taken.map(({ file }) => file))];
  const outcomes: SplitFile[] = [];
  for (const file of files) outcomes.push(await decideHunks(store, file, chosen, action));

  const before = await asShown(store, view, files);
  const after = await withBaselines(store, before, outcomes);
  const disk = await store.editTree(
    view.capture.tree,
    outcomes.map((file) => [file.path, file.new]),
  );
  const paths = new Set(files.map(({ path }) => path));
  const finished = chosen.size === everyHunk(view.files).length;
  const start: State = {
    ...before,
    turn: before.turn && { ...before.turn, decided: [...new Set([...before.turn.decided, ...paths])] },
    permissions:
      action === "accept"
        ? withEntries(
            before.permissions,
            view.capture.permissions.filter(([path]) => paths.has(path)),
          )
        : before.permissions,
    // With everything accepted, the baseline is right for wherever HEAD now is.
    ...(finished && action === "accept" && { head: view.head, moved: null }),
  };
  const where = files.length === 1 ? files[0]?.path : plural(files.length, "file");
  const entry = entryBetween(before, after, {
    action,
    description: `${action} ${plural(chosen.size, "hunk")} in ${where}`,
    disk: [view.capture.tree, disk],
    moved: view.moved,
    ...(action === "reject" && { rejections: await describeRejections(session, taken, reason) }),
  });
  const state = await runStep(session, start, entry, "do");
  await prune(store, state);
  return state;
}

async function stage(
  { store, notices }: Session,
  decided: readonly string[],
  pending: ReadonlySet<string>,
  before: string,
): Promise<string[]> {
  const { staged, left } = await store.stage(
    decided.filter((path) => !pending.has(path)),
    before,
  );
  const undecided = decided
    .filter((path) => pending.has(path))
    .map((path) => ({ path, reason: "it still has pending hunks" }));
  for (const { path, reason } of [...left, ...undecided]) notices.push(`${path} was not staged: ${reason}.`);
  return staged;
}

/** The decision stands, and an error that did not say so would pass for a refusal. */
function stagingFailed(action: Decision["action"], cause: unknown): VetdiffError {
  const { code, message, hint } = toVetdiffError(cause);
  return new VetdiffError(code, `The hunks were ${action}ed, but staging failed. ${message}`, {
    hint: `${hint} Then run \`vetdiff accept --stage\`.`,
    cause,
  });
}
