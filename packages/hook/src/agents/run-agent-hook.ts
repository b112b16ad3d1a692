import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { isVetdiffError, toVetdiffError, VetdiffError } from "@vetdiff/core";
import { inRepository, inSandbox, turnPorts } from "@vetdiff/sdk/internal";
import type { GateOptions } from "../push/model.js";
import { onPrompt, onTool } from "./on-prompt.js";
import {
  AGENTS,
  type AgentEvent,
  type AgentName,
  type Answer,
  parsePayload,
  readEvent,
  writeAnswer,
} from "./protocols.js";
import { recordPath } from "./record.js";

export interface AgentHookOptions extends GateOptions {
  agent: AgentName;
  /** The hook's standard input. */
  input: string;
  /** How often one prompt's work may be handed back. 3 when absent. */
  maxRounds?: number;
}

/** Print both, and exit with 0: to these tools any other code means "block". */
export interface AgentHookResult {
  stdout: string;
  stderr: string;
}

/** Answers one event of an agent's hook. Whatever goes wrong becomes a message for the person. */
export async function runAgentHook(options: AgentHookOptions): Promise<AgentHookResult> {
  const { agent } = options;
  if (!AGENTS.includes(agent)) {
    throw new VetdiffError("INVALID_ARGUMENT", `There is no agent named "${agent}".`, {
      hint: `Use ${AGENTS.join(", ")}.`,
    });
  }
  const payload = parsePayload(options.input);
  const event = readEvent(payload ?? {});
  const answers: Answer[] = payload
    ? []
    : [{ message: "vetdiff's hook was not given a JSON object, so it did nothing." }];
  const isIdle = event.kind === "other" || (options.sandboxOnly && !inSandbox());
  for (const folder of isIdle ? [] : event.folders.length > 0 ? event.folders : ["."]) {
    const cwd = resolve(options.cwd ?? ".", folder);
    if (agent !== "cursor" && payload?.cursor_version && hasCursorHook(cwd)) continue;
    answers.push(await answerIn({ ...options, cwd }, event));
  }
  const joined = (key: keyof Answer) =>
    answers.flatMap((answer) => answer[key] ?? []).join("\n\n") || undefined;
  const message = joined("message");
  return {
    stdout: `${writeAnswer(agent, event.kind, { context: joined("context"), block: joined("block"), message })}\n`,
    stderr: message ? `${message}\n` : "",
  };
}

async function answerIn(options: AgentHookOptions, event: AgentEvent): Promise<Answer> {
  const { agent } = options;
  try {
    return await inRepository(options, async (workspace) => {
      const { repository, project } = workspace;
      // An agent that vetdiff itself runs as its model would otherwise set off a review of its own.
      if (project.env.AI_REVIEW_INSIDE_AGENT || repository.root === null) return {};
      const path = recordPath(repository.gitDir, agent, event.session);
      if (event.kind === "tool") return onTool({ path });
      const visit = { agent, event, workspace, options, path, ports: await turnPorts(repository, options) };
      return event.kind === "prompt" ? onPrompt(visit) : (await import("./on-stop.js")).onStop(visit);
    });
  } catch (cause) {
    if (isVetdiffError(cause, "NOT_A_REPOSITORY")) return {};
    const { message, hint } = toVetdiffError(cause);
    return { message: `vetdiff's hook failed, so this turn is not reviewed: ${message} ${hint}` };
  }
}

/** Cursor also runs the hooks of Claude Code's settings, and one review is enough. */
function hasCursorHook(root: string): boolean {
  const path = join(root, ".cursor", "hooks.json");
  return existsSync(path) && readFileSync(path, "utf8").includes("hook run cursor");
}
