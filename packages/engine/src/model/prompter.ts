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
import { type Briefing, buildMessages, reviewTask, type Task } from "@vetdiff/lenses";
import { memoize } from "@vetdiff/utils";
import pLimit from "p-limit";
import { withheldFromContext } from "../change/exclusions.js";
import type { Session } from "../session.js";
import { type Batch, codeBytes, MAX_REQUEST_BYTES, RESERVE_BYTES } from "./pack.js";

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
  /** How many bytes the largest request for the batch has left, before its code context is added. */
  roomBeside(batch: Batch): Promise<number>;
}

/** What goes into a prompt beside the diff and the rules. */
export interface Extras {
  codeContext: string;
  projectContext: boolean;
  tools: boolean;
}

const NO_CONTEXT: GatheredContext = { text: "", excerpts: new Map(), textFor: async () => "" };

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
  const isExcluded = withheldFromContext(limits.exclude);
  const code =
    change.trees &&
    createCodeContext({ trees: change.trees, syntax, redact: redactor.scan, isExcluded, signal });
  // Each gathering searches the whole tree, so a change of many requests must not start them all at once.
  const inTurn = pLimit(2);

  async function messages(batch: Batch, task: Task, { codeContext, projectContext, tools }: Extras) {
    const instructions = await Promise.all(batch.map((part) => instructionsFor(part.file.path)));
    const subject = { parts: batch, instructions: [...new Set(instructions.flat())], codeContext, tools };
    const own = { ...task, request: await redact(task.request) };
    return redactor.known(
      buildMessages(projectContext ? briefing : { ...briefing, projectContext: "" }, subject, own),
    );
  }

  async function roomBeside(batch: Batch): Promise<number> {
    const longestLens = job.lenses.reduce((a, b) => (b.prompt.length > a.prompt.length ? b : a));
    const extras = { codeContext: "", projectContext: true, tools: true };
    const request = JSON.stringify(await messages(batch, reviewTask(longestLens), extras));
    return MAX_REQUEST_BYTES - RESERVE_BYTES - Buffer.byteLength(request);
  }

  async function contextOf(batch: Batch): Promise<GatheredContext> {
    if (!code || limits.maxCodeContextBytes === 0) return NO_CONTEXT;
    const wanted = contextBudget(codeBytes(batch), limits.maxCodeContextBytes);
    // JSON's escapes can double a text.
    const budget = Math.min(wanted, Math.floor((await roomBeside(batch)) / 2));
    return inTurn(() => code.gather(batch, budget));
  }

  return { briefing, project, code, instructionsFor, contextOf: memoize(contextOf), messages, roomBeside };
}

/** All that a first request for the batch holds. `planned` is the batch with the files that the cache answered for. */
export async function fullExtras(
  { job }: Session,
  prompter: Prompter,
  batch: Batch,
  planned = batch,
): Promise<Extras> {
  const tools = prompter.code !== null && job.limits.effort !== "low";
  return {
    codeContext: await (await prompter.contextOf(planned)).textFor(batch),
    projectContext: true,
    tools,
  };
}
