import { join, sep } from "node:path";
import type { ErrorInfo, Review } from "@vetdiff/core";
import { throwIfAborted, toVetdiffError } from "@vetdiff/core";
import { type FrozenTurn, freezeTurn, type TurnOrigin, type TurnPorts } from "@vetdiff/hunk-review";
import {
  type Connection,
  type HostOverrides,
  inRepository,
  readSetup,
  reconnect,
  reviewIn,
  type Setup,
  treeFiles,
  turnPorts,
  type Workspace,
} from "@vetdiff/sdk/internal";
import { explainMissingModel } from "../missing-model.js";
import { withoutSizeLimit } from "../push/review-update.js";
import { isInside } from "./folders.js";
import { isOwnWorktree, startOfWorktree } from "./new-worktree.js";
import type { AgentRecord } from "./record.js";
import type { Visit } from "./visit.js";

/** The review of a turn's work in one working tree. */
export interface TreeReview extends Omit<FrozenTurn, "change" | "notices" | "attach"> {
  review: Review;
  /** What kept the model from reading all of it. */
  failure?: ErrorInfo;
  root: string;
  /** What to put before its paths: its root, unless it is the prompt's working tree and the agent is still there. */
  prefix: string;
}

/** One working tree of a turn. */
interface Target {
  workspace: Workspace;
  ports: TurnPorts;
  origin: TurnOrigin;
}

// Under the 600 seconds that the installed hook is given, so that the person is told rather than the hook killed.
const MODEL_DEADLINE_MS = 480_000;
const MAX_CHANGE_BYTES = 64 * 1024 ** 2;
const LATE: ErrorInfo = {
  code: "MODEL_ERROR",
  message: "The model took too long.",
  hint: "Run vetdiff review --turn.",
};
const UNSET: ErrorInfo = {
  code: "INVALID_SETTINGS",
  message: "The settings could not be read at the prompt, so only the default checks ran.",
  hint: "Run vetdiff doctor.",
};

/**
 * Reviews all that has changed since the person's prompt, by the rules of that moment: first in the prompt's own
 * working tree, and then in each worktree that the turn added.
 */
export async function reviewTurn(visit: Visit, record: AgentRecord): Promise<TreeReview[]> {
  const { options, ports } = visit;
  const deadline = AbortSignal.timeout(MODEL_DEADLINE_MS);
  const origin = { from: record.tree ?? undefined, start: record.start };
  const home = await reviewTree(visit, record, { ...visit, origin }, deadline);
  const isHere = visit.event.folders.some((folder) => isInside(home.root, folder));
  const reviews = [{ ...home, prefix: isHere ? "" : join(home.root, sep) }];
  if (!record.start || home.worktrees.length === 0) return reviews;

  const inWorktree = { from: "HEAD", start: startOfWorktree(record.start, await ports.store.head()) };
  for (const cwd of home.worktrees) {
    await inRepository({ ...options, cwd }, async (workspace) => {
      if (!isOwnWorktree(visit, record, workspace)) return;
      const target = { workspace, ports: await turnPorts(workspace.repository, options), origin: inWorktree };
      reviews.push({ ...(await reviewTree(visit, record, target, deadline)), prefix: join(cwd, sep) });
    });
  }
  return reviews;
}

async function reviewTree(
  visit: Visit,
  record: AgentRecord,
  target: Target,
  deadline: AbortSignal,
): Promise<TreeReview> {
  const { project } = visit.workspace;
  const { settings, signal } = visit.options;
  let { setup } = record;
  let failure = UNSET;
  try {
    // With no snapshot nothing is handed back, so today's rules will do.
    if (!record.tree) setup ??= (await readSetup(project, visit.options)).setup;
    if (setup) {
      const connection = await reconnect(project, setup, settings);
      const options = { ...visit.options, signal: AbortSignal.any(signal ? [deadline, signal] : [deadline]) };
      return await run(target, options, setup, connection).catch(explainMissingModel(visit.agent, options));
    }
  } catch (cause) {
    throwIfAborted(signal);
    failure = deadline.aborted ? LATE : toVetdiffError(cause).toJSON();
  }
  // Whatever keeps the model from reading, the checks still do.
  const byDefaults = async () => (await readSetup({ ...project, root: null, env: {} }, { settings })).setup;
  const check = (rules: Setup) => run(target, visit.options, withoutSizeLimit(rules), null);
  const checked = await (setup && check(setup).catch(() => null));
  return { ...(checked ?? (await check(await byDefaults()))), failure };
}

async function run(
  { workspace, ports, origin }: Target,
  options: Visit["options"],
  setup: Setup,
  connection: Connection | null,
): Promise<TreeReview> {
  const {
    change,
    attach,
    notices: _,
    ...work
  } = await freezeTurn(ports, { ...origin, maxBytes: MAX_CHANGE_BYTES });
  const host: HostOverrides = {
    background: true,
    kept: { setup, connection, instructions: ({ trees }) => (trees ? treeFiles(trees.old) : undefined) },
    load: async () => ({ change, afterwards: attach }),
  };
  const review = await reviewIn(
    workspace,
    connection ? options : { ...options, local: true, requireModel: false },
    host,
  );
  return { ...work, review, failure: review.error, root: ports.store.root, prefix: "" };
}
