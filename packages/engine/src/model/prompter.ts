import {
  buildProjectContext,
  type CodeContext,
  contextBudget,
  createCodeContext,
  createInstructionFinder,
  type GatheredContext,
  type Instruction,
  type ProjectContext,
} from "@vetdiff/context-builder";
import type { Message } from "@vetdiff/core";
import { memoize } from "@vetdiff/core/internal";
import { type Briefing, buildMessages, type Task } from "@vetdiff/lenses";
import pLimit from "p-limit";
import { excludedByPath } from "../change/exclusions.js";
import type { Session } from "../session.js";
import { type Batch, batchBytes } from "./pack.js";

/** Writes the prompts of one review. All that it gives is redacted. */
export interface Prompter {
  briefing: Briefing;
  project: ProjectContext;
  /** Null when the change has no trees. */
  code: CodeContext | null;
  instructionsFor(path: string): Promise<Instruction[]>;
  /** Gathered once for a batch, however many lenses read it. */
  contextOf(batch: Batch): Promise<GatheredContext>;
  messages(batch: Batch, task: Task, extras: Extras): Promise<Message[]>;
}

/** What goes into a prompt beside the diff and the rules. */
export interface Extras {
  codeContext: string;
  projectContext: boolean;
  tools: boolean;
}

const NO_CONTEXT: GatheredContext = { text: "", reliances: new Map() };

export async function createPrompter(session: Session): Promise<Prompter> {
  const { job, redactor, signal } = session;
  const { change, rules, limits, syntax } = job;
  const project = await buildProjectContext(change.trees?.new, limits, redactor.scan);
  for (const notice of project.notices) session.notice(notice);
  const redact = memoize((text: string) => redactor.scan(text, ""));
  const briefing: Briefing = {
    systemPrompt: rules.systemPrompt && (await redact(rules.systemPrompt)),
    userContext: rules.userContext && (await redact(rules.userContext)),
    projectContext: project.text,
    objective: job.objective ?? null,
    intent: change.intent && (await redact(change.intent)),
    branch: change.branch,
    commitMessages: await Promise.all(change.messages.map(redact)),
    changedFiles: change.files,
  };
  const instructionsFor = createInstructionFinder(rules, redactor.scan, session.notice);
  const reasonFor = excludedByPath(limits.exclude);
  const isExcluded = (path: string) => reasonFor(path) !== null;
  const code =
    change.trees &&
    createCodeContext({ trees: change.trees, syntax, redact: redactor.scan, isExcluded, signal });
  // Each gathering searches the whole tree, so a change of many requests must not start them all at once.
  const inTurn = pLimit(2);

  return {
    briefing,
    project,
    code,
    instructionsFor,
    contextOf: memoize(async (batch: Batch) =>
      code && limits.maxCodeContextBytes > 0
        ? inTurn(() => code.gather(batch, contextBudget(batchBytes(batch), limits.maxCodeContextBytes)))
        : NO_CONTEXT,
    ),
    async messages(batch, task, { codeContext, projectContext, tools }) {
      const instructions = await Promise.all(batch.map((part) => instructionsFor(part.file.path)));
      const subject = { parts: batch, instructions: [...new Set(instructions.flat())], codeContext, tools };
      const own = { ...task, request: await redact(task.request) };
      return redactor.known(
        buildMessages(projectContext ? briefing : { ...briefing, projectContext: "" }, subject, own),
      );
    },
  };
}

/** All that a first request for the batch holds. */
export async function fullExtras({ job }: Session, prompter: Prompter, batch: Batch): Promise<Extras> {
  const tools = prompter.code !== null && job.limits.effort !== "low";
  return { codeContext: (await prompter.contextOf(batch)).text, projectContext: true, tools };
}
