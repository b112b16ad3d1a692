import { makeVisible } from "@vetdiff/core";
import { plural, throwIfAborted, toVetdiffError } from "@vetdiff/core/internal";
import { endTurn, takeSnapshot, turnStatus } from "@vetdiff/hunk-review";
import { blockingIssues } from "../push/review-update.js";
import { handBack, headline, RESTORE_DOTENV } from "./hand-back.js";
import { type Answer, relay } from "./protocols.js";
import { type AgentRecord, DOTENV, hashOfDotenv, newRecord, readRecord, writeRecord } from "./record.js";
import { readRejections } from "./rejections.js";
import { reviewTurn } from "./review-turn.js";
import { describe, type Visit } from "./visit.js";

const MAX_NAMED = 5;

/** Reviews the turn. Blocking issues go back to the agent, a bounded number of times. */
export async function onStop(visit: Visit): Promise<Answer> {
  const { event, ports, path, options } = visit;
  if (event.interrupted) return endTurn(ports).then(() => ({}));
  const record = readRecord(path) ?? newRecord(ports.store.root);
  const outcome = await reviewTurn(visit, record).catch((cause: unknown) => toVetdiffError(cause));
  // The record stays open, so the next review covers this turn too.
  throwIfAborted(options.signal);
  if (outcome instanceof Error)
    return letStop(visit, record, [`vetdiff could not review this turn: ${describe(outcome)}`]);

  const { review, unread, hidden } = outcome;
  const issues = blockingIssues(review);
  const found = plural(issues.length, "blocking issue");
  const isCutOff = unread && record.setup && record.dotenv !== hashOfDotenv(ports.store.root);
  const caveats = [
    unread && `vetdiff's review of this turn is incomplete: ${describe(unread)}`,
    isCutOff && `${DOTENV} changed during the turn.`,
    hidden.length > 0 &&
      `vetdiff did not read what this turn wrote and added to .gitignore: ${await ports.redact(some(hidden.map(makeVisible), ", "), "")}.`,
  ].filter((line) => typeof line === "string");
  if (issues.length === 0 && !isCutOff) return letStop(visit, record, caveats);

  const { maxRounds = 3 } = options;
  if (record.tree && record.rounds < maxRounds) {
    const round = `round ${record.rounds + 1} of ${maxRounds}`;
    const tasks = [issues.length > 0 && handBack(review, issues), isCutOff && RESTORE_DOTENV].filter(Boolean);
    await sendBack(visit, { ...record, rounds: record.rounds + 1 });
    return {
      block: `[vetdiff ${record.token}, ${round}] ${tasks.join("\n\n")}`,
      message: [
        `vetdiff handed ${issues.length > 0 ? found : "the turn"} back to the agent (${round}).`,
        ...caveats,
      ].join(" "),
    };
  }
  const why = record.tree
    ? `vetdiff let the agent stop after ${plural(record.rounds, "round")}, with ${found} left`
    : `vetdiff has no snapshot from before this turn, so ${found} may not be the agent's`;
  const left = `${why}: ${some(issues.map(headline), "; ")}. See vetdiff show-review ${review.id}.`;
  return letStop(visit, record, issues.length > 0 ? [left, ...caveats] : caveats);
}

/** What the agent does next is its work too, so the turn is opened again if a command or another session ended it. */
async function sendBack({ agent, ports, path }: Visit, record: AgentRecord): Promise<void> {
  await writeRecord(path, { ...record, settled: false });
  const { turn } = await turnStatus(ports);
  if (turn?.agent && !turn.ended) return;
  await endTurn(ports);
  await takeSnapshot(ports, { by: { agent } });
}

async function letStop(visit: Visit, record: AgentRecord, lines: string[]): Promise<Answer> {
  const { agent, event, ports, path } = visit;
  const message = lines.join(" ") || undefined;
  // Without a snapshot the record may be new each time, and so cannot say that this was done.
  const mayRelay = agent === "cursor" && !record.relayed && (record.tree !== null || !event.continued);
  if (message && mayRelay) {
    await sendBack(visit, { ...record, relayed: true });
    return { message, block: relay(message, record.token) };
  }
  const fault = await endTurn(ports).catch(toVetdiffError);
  const { still } = await readRejections(ports, record.told);
  await writeRecord(path, { ...record, told: still, settled: true });
  return { message: message ?? (fault ? `vetdiff could not end the turn: ${describe(fault)}` : undefined) };
}

function some(items: string[], separator: string): string {
  const more = items.length > MAX_NAMED ? [`and ${items.length - MAX_NAMED} more`] : [];
  return [...items.slice(0, MAX_NAMED), ...more].join(separator);
}
