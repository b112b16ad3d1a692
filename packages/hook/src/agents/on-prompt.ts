import { randomBytes } from "node:crypto";
import { hashOf, toVetdiffError } from "@vetdiff/core";
import { readFeedback, type TurnPorts, takeSnapshot } from "@vetdiff/hunk-review";
import { readSetup, type Workspace } from "@vetdiff/sdk/internal";
import type { GateOptions } from "../push/model.js";
import type { AgentEvent, AgentName, Answer } from "./protocols.js";
import { readRecord, writeRecord } from "./record.js";

export interface Visit {
  agent: AgentName;
  event: AgentEvent;
  workspace: Workspace;
  ports: TurnPorts;
  options: GateOptions & { maxRounds?: number };
  /** Where this conversation's record is. */
  path: string;
}

// Claude Code replaces a string of over 10,000 characters by a file's path.
export const MAX_TEXT = 9000;

/** Opens a turn, records what it will be judged by, and passes on what the person has rejected. */
export async function onPrompt({ agent, event, workspace, ports, options, path }: Visit): Promise<Answer> {
  const earlier = readRecord(path);
  const isUnfinished = earlier !== null && !earlier.settled;
  if (isUnfinished && (event.continued || event.prompt.includes(earlier.token))) return {};

  const problems: string[] = [];
  const orNull = <T>(work: Promise<T>, what: string): Promise<T | null> =>
    work.catch((cause: unknown) => {
      const { message, hint } = toVetdiffError(cause);
      problems.push(`vetdiff could not ${what}: ${message} ${hint}`);
      return null;
    });
  const feedback = (await readFeedback(ports).catch(() => null))?.prompt ?? "";
  // An interrupted turn has not been reviewed, so the next review starts where that one did.
  const kept = isUnfinished ? earlier.tree : null;
  const [snapshot, source] = await Promise.all([
    orNull(takeSnapshot(ports, { by: { agent }, pin: { name: path, tree: kept } }), "take its snapshot"),
    orNull(readSetup(workspace.project, options), "read its settings"),
  ]);
  const isNews = feedback !== "" && hashOf(feedback) !== earlier?.told;
  const context = isNews ? shortened(feedback) : undefined;
  await writeRecord(path, {
    tree: kept ?? snapshot?.tree ?? null,
    setup: source?.setup ?? null,
    token: randomBytes(4).toString("hex"),
    rounds: 0,
    settled: false,
    told: feedback ? hashOf(feedback) : undefined,
    undelivered: agent === "cursor" ? (context ?? earlier?.undelivered) : undefined,
  });
  return { context, message: problems.join(" ") || undefined };
}

/** Cursor documents no way to add to a prompt, so the rejections also go with the first tool result after it. */
export async function onTool({ path }: Pick<Visit, "path">): Promise<Answer> {
  const record = readRecord(path);
  if (!record?.undelivered) return {};
  await writeRecord(path, { ...record, undelivered: undefined });
  return { context: record.undelivered };
}

function shortened(text: string): string {
  if (text.length <= MAX_TEXT) return text;
  return `${text.slice(0, text.lastIndexOf("\n", MAX_TEXT))}\n\nThe rest is left out. \`vetdiff changes --feedback\` prints all of it.`;
}
