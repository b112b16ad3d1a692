import type { ErrorInfo, Review } from "@vetdiff/core";
import { throwIfAborted, toVetdiffError } from "@vetdiff/core/internal";
import { freezeTurn } from "@vetdiff/hunk-review";
import {
  type Connection,
  type HostOverrides,
  readSetup,
  reconnect,
  reviewIn,
  type Setup,
  treeFiles,
} from "@vetdiff/sdk/internal";
import { explainMissingModel } from "../missing-model.js";
import { withoutSizeLimit } from "../push/review-update.js";
import { findHidden } from "./hidden-files.js";
import type { AgentRecord } from "./record.js";
import type { Visit } from "./visit.js";

export interface TurnReview {
  review: Review;
  /** What kept the model from reading all of it. */
  unread?: ErrorInfo;
  /** What the turn wrote and had git ignore, and the review did not read. */
  hidden: string[];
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

/** Reviews all that has changed since the person's prompt, by the rules of that moment. */
export async function reviewTurn(visit: Visit, record: AgentRecord): Promise<TurnReview> {
  const { project } = visit.workspace;
  const { settings, signal } = visit.options;
  const deadline = AbortSignal.timeout(MODEL_DEADLINE_MS);
  let { setup } = record;
  let unread = UNSET;
  try {
    // With no snapshot nothing is handed back, so today's rules will do.
    if (!record.tree) setup ??= (await readSetup(project, visit.options)).setup;
    if (setup) {
      const connection = await reconnect(project, setup, settings);
      return await run(
        visit,
        record,
        setup,
        connection,
        AbortSignal.any(signal ? [deadline, signal] : [deadline]),
      ).catch(explainMissingModel(visit.agent, visit.options));
    }
  } catch (cause) {
    throwIfAborted(signal);
    unread = deadline.aborted ? LATE : toVetdiffError(cause).toJSON();
  }
  // Whatever keeps the model from reading, the checks still do.
  const byDefaults = async () => (await readSetup({ ...project, root: null, env: {} }, { settings })).setup;
  const check = (rules: Setup) => run(visit, record, withoutSizeLimit(rules), null, signal);
  const checked = await (setup && check(setup).catch(() => null));
  return { ...(checked ?? (await check(await byDefaults()))), unread };
}

async function run(
  { workspace, ports, options }: Visit,
  record: AgentRecord,
  setup: Setup,
  connection: Connection | null,
  signal: AbortSignal | undefined,
): Promise<TurnReview> {
  let hidden: string[] = [];
  const host: HostOverrides = {
    background: true,
    kept: { setup, connection, instructions: ({ trees }) => (trees ? treeFiles(trees.old) : undefined) },
    async load() {
      const limits = { maxBytes: MAX_CHANGE_BYTES };
      const { change, attach } = await freezeTurn(ports, { ...limits, from: record.tree ?? undefined });
      const { tree, unread } = await findHidden(ports.store, change, record.since);
      hidden = unread;
      const whole = tree && record.tree ? await ports.store.change(record.tree, tree, limits) : change;
      return { change: whole, afterwards: attach };
    },
  };
  const asked = connection ? options : { ...options, local: true, requireModel: false };
  const review = await reviewIn(workspace, { ...asked, signal }, host);
  return { review, unread: review.error, hidden };
}
