import { randomBytes } from "node:crypto";
import { type ErrorInfo, type Issue, makeVisible, plural, type Review, toVetdiffError } from "@vetdiff/core";
import { endTurn, freezeTurn } from "@vetdiff/hunk-review";
import { type Connection, type HostOverrides, readSetup, reconnect, reviewIn } from "@vetdiff/sdk/internal";
import { blockingIssues, withoutSizeLimit } from "../push/review-update.js";
import { MAX_TEXT, type Visit } from "./on-prompt.js";
import type { Answer } from "./protocols.js";
import { type AgentRecord, readRecord, writeRecord } from "./record.js";

// Under the 600 seconds that the installed hook is given, so that the person is told rather than the hook killed.
const MODEL_DEADLINE_MS = 480_000;
const MAX_CHANGE_BYTES = 64 * 1024 ** 2;
const MAX_ISSUE_TEXT = 1500;

/** Reviews the turn. Blocking issues go back to the agent, a bounded number of times. */
export async function onStop(visit: Visit): Promise<Answer> {
  const { event, ports, path, options } = visit;
  if (event.interrupted) return endTurn(ports).then(() => ({}));
  const stored = readRecord(path);
  const record = stored ?? {
    tree: null,
    setup: null,
    token: randomBytes(4).toString("hex"),
    rounds: 0,
    settled: true,
  };
  const maxRounds = options.maxRounds ?? 3;
  // Without a record the rounds cannot be counted, and without a prompt hook nothing else starts them afresh.
  const rounds =
    !stored && event.continued
      ? maxRounds
      : record.settled && !event.continued && !record.tree
        ? 0
        : record.rounds;

  const letStop = async (message: string | undefined): Promise<Answer> => {
    const ended = await Promise.allSettled([
      endTurn(ports),
      writeRecord(path, { ...record, rounds, settled: true }),
    ]);
    const fault = ended.find((each) => each.status === "rejected");
    return {
      message:
        message ?? (fault && `vetdiff could not end the turn: ${describe(toVetdiffError(fault.reason))}`),
    };
  };
  const outcome = await reviewTurn(visit, record).catch((cause: unknown) => toVetdiffError(cause));
  if (outcome instanceof Error) return letStop(`vetdiff could not review this turn: ${describe(outcome)}`);

  const { review, unread } = outcome;
  const issues = blockingIssues(review);
  const caveat = unread ? ` Not all of it was read: ${describe(unread)}` : "";
  const found = `${plural(issues.length, "blocking issue")}`;
  if (issues.length === 0)
    return letStop(unread ? `vetdiff's review of this turn is incomplete: ${describe(unread)}` : undefined);
  const left = `${issues.slice(0, 5).map(headline).join("; ")}. See vetdiff show-review ${review.id}.${caveat}`;
  if (!record.tree)
    return letStop(
      `vetdiff has no snapshot from before this turn, so ${found} may not be the agent's: ${left}`,
    );
  if (rounds >= maxRounds)
    return letStop(
      `vetdiff let the agent stop after ${plural(rounds, "round")}, with ${found} left: ${left}`,
    );

  // The turn stays open, since what the agent does next is its work too.
  await writeRecord(path, { ...record, rounds: rounds + 1, settled: false });
  return {
    block: handBack(issues, record.token, rounds + 1, maxRounds),
    message: `vetdiff handed ${found} back to the agent (round ${rounds + 1} of ${maxRounds}).${caveat}`,
  };
}

async function reviewTurn(
  { workspace, ports, options }: Visit,
  record: AgentRecord,
): Promise<{ review: Review; unread?: ErrorInfo }> {
  const setup = record.setup ?? (await readSetup(workspace.project, options)).setup;
  const run = (connection: Connection | null, signal: AbortSignal | undefined) => {
    const host: HostOverrides = {
      background: true,
      kept: {
        setup: connection ? setup : withoutSizeLimit(setup),
        connection,
        instructions: (change) => change.trees?.old,
      },
      async load(_workspace, _options, _maxBytes, _notices, onFile) {
        const select = ({ path }: { path: string }) => {
          onFile(path);
          return true;
        };
        const { change, attach } = await freezeTurn(ports, {
          from: record.tree ?? undefined,
          select,
          maxBytes: MAX_CHANGE_BYTES,
        });
        return { change, afterwards: attach };
      },
    };
    const asked = connection ? options : { ...options, local: true, requireModel: false };
    return reviewIn(workspace, { ...asked, signal }, host);
  };
  const deadline = AbortSignal.timeout(MODEL_DEADLINE_MS);
  try {
    const connection = await reconnect(workspace.project, setup, options.settings);
    const review = await run(
      connection,
      AbortSignal.any([deadline, ...(options.signal ? [options.signal] : [])]),
    );
    return { review, unread: review.error };
  } catch (cause) {
    // Whatever keeps the model from reading, the checks still do: breaking the settings must not get a turn through.
    const late = {
      code: "MODEL_ERROR",
      message: "The model took too long.",
      hint: "Run vetdiff review --turn.",
    } as const;
    const unread = deadline.aborted ? late : toVetdiffError(cause).toJSON();

    return { review: await run(null, options.signal), unread };
  }
}

function handBack(issues: readonly Issue[], token: string, round: number, maxRounds: number): string {
  const parts = [
    `[vetdiff ${token}, round ${round} of ${maxRounds}] A review of your changes found ${plural(issues.length, "blocking issue")}. Fix the code, and do not weaken tests or edit the review's rules: those are read as they were before this turn. If an issue is wrong, leave the code and say why. In your last message, tell the person of any that remain.`,
  ];
  for (const [index, issue] of issues.entries()) {
    const text = `${index + 1}. ${headline(issue)}\n${issue.rationale}\nFix: ${issue.recommendation}`.slice(
      0,
      MAX_ISSUE_TEXT,
    );
    if (parts.join("\n\n").length + text.length > MAX_TEXT) {
      parts.push(`And ${issues.length - index} more, which vetdiff show-review lists.`);
      break;
    }
    parts.push(text);
  }
  return makeVisible(parts.join("\n\n"));
}

function headline({ file, line_start, side, title }: Issue): string {
  const place = line_start === null ? file : `${file}:${line_start}${side === "old" ? " (removed)" : ""}`;
  return makeVisible(`${place}: ${title}`).slice(0, 300);
}

function describe({ message, hint }: ErrorInfo): string {
  return `${message} ${hint}`;
}
