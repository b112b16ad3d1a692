import { buildProjectContext, createInstructionFinder, type ProjectContext } from "@vetdiff/context-builder";
import { type FileDiff, formatBytes, type Lens, type Message, VetdiffError } from "@vetdiff/core";
import { type Briefing, buildMessages } from "@vetdiff/lenses";
import type { Session } from "../session.js";
import { type Batch, packFiles, splitBatch } from "./pack.js";

/** What the model will be asked: each batch once for each lens. */
export interface RequestPlan {
  batches: Batch[];
  project: ProjectContext;
  /** With `lean`, the project context is left out, for a model that has no room for it. */
  messages(batch: Batch, lens: Lens, lean?: boolean): Promise<Message[]>;
}

const MAX_REQUEST_BYTES = 512 * 1024;
// Left free for the answer's schema, the parameters and a second try.
const RESERVE_BYTES = 16 * 1024;

/** `files` are already redacted. */
export async function planRequests(session: Session, files: readonly FileDiff[]): Promise<RequestPlan> {
  const { job, redactor } = session;
  const { change, rules, limits } = job;
  const project = await buildProjectContext(change.trees?.new, limits, redactor.scan);
  for (const notice of project.notices) session.notice(notice);
  const redact = (text: string) => redactor.scan(text, "");
  const briefing: Briefing = {
    systemPrompt: rules.systemPrompt && (await redact(rules.systemPrompt)),
    userContext: rules.userContext && (await redact(rules.userContext)),
    projectContext: project.text,
    objective: job.objective ?? null,
    branch: change.branch,
    commitMessages: await Promise.all(change.messages.map(redact)),
    changedFiles: change.files,
  };
  const instructionsFor = createInstructionFinder(rules, redactor.scan, session.notice);

  async function messages(batch: Batch, lens: Lens, lean = false): Promise<Message[]> {
    const instructions = await Promise.all(batch.map((part) => instructionsFor(part.file.path)));
    const subject = { parts: batch, instructions: [...new Set(instructions.flat())] };
    const own = { ...lens, prompt: await redact(lens.prompt) };
    return redactor.known(buildMessages(lean ? { ...briefing, projectContext: "" } : briefing, subject, own));
  }

  const longestLens = job.lenses.reduce((a, b) => (b.prompt.length > a.prompt.length ? b : a));
  const roomBeside = async (batch: Batch) =>
    MAX_REQUEST_BYTES - RESERVE_BYTES - Buffer.byteLength(JSON.stringify(await messages(batch, longestLens)));
  async function fit(batch: Batch): Promise<Batch[]> {
    if ((await roomBeside(batch)) >= 0) return [batch];
    const halves = splitBatch(batch);
    if (!halves) throw noRoom();
    return (await Promise.all(halves.map(fit))).flat();
  }

  const room = await roomBeside([]);
  if (room < RESERVE_BYTES) throw noRoom();
  const packed = packFiles(files, Math.min(limits.maxRequestBytes, Math.floor(room * 0.9)));
  return { batches: (await Promise.all(packed.map(fit))).flat(), project, messages };
}

function noRoom(): VetdiffError {
  const message = `The context and instructions leave no room for the diff in a request of ${formatBytes(MAX_REQUEST_BYTES)}.`;
  return new VetdiffError("PROMPT_TOO_LONG", message, {
    hint: "Lower AI_REVIEW_MAX_CONTEXT_BYTES, or shorten the system prompt, the user context or the objective.",
  });
}
