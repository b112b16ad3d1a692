import {
  isAtLeast,
  type Lens,
  type Severity,
  throwIfAborted,
  toVetdiffError,
  VetdiffError,
} from "@vetdiff/core";
import { refutationTask, reviewTask, secondPassTask, type Task } from "@vetdiff/lenses";
import { fieldsOf, plural } from "@vetdiff/utils";
import type { Session } from "../session.js";
import { distinct, type Finding, parseAnswer, salvageFindings, textOf } from "./answer.js";
import { askForPlaces } from "./ask-for-places.js";
import { cutOff } from "./conversation.js";
import { jsonValuesIn } from "./json-in-text.js";

/** What a lens has made of some files. */
export interface Reading {
  summaries: string[];
  findings: Finding[];
  /** False when something was lost or left undone that a later review might get. */
  cacheable: boolean;
}

/** Puts one task to the model, as `converse` does. */
export type Put = (task: Task, read: (text: string) => string | undefined) => Promise<string | null>;

const MAX_JUDGED_AT_ONCE = 20;

/**
 * Runs the passes that the effort calls for, adding to `reading` as it goes, so that a later failure loses
 * nothing. If an answer is cut off it stops, and returns the issues before the cut.
 */
export async function runPasses(
  session: Session,
  lens: Lens,
  put: Put,
  reading: Reading,
): Promise<Finding[] | null> {
  const start = reading.findings.length;
  const partial = await report(session, lens, put, reviewTask(lens), reading);
  if (partial || session.job.limits.effort !== "high") return partial;

  const known = reading.findings.slice(start, start + MAX_JUDGED_AT_ONCE);
  const summaries: string[] = [];
  const second = { ...reading, summaries };
  const morePartial = await report(session, lens, put, secondPassTask(lens, known), second);
  reading.cacheable &&= second.cacheable;
  if (morePartial) return morePartial;
  const found = distinct(reading.findings.splice(start));
  reading.findings.push(...found);
  try {
    for (let at = 0; at < found.length; at += MAX_JUDGED_AT_ONCE)
      await refute(put, found.slice(at, at + MAX_JUDGED_AT_ONCE));
  } catch (cause) {
    throwIfAborted(session.signal);
    // The code has been read, and this pass could only have taken issues away.
    session.notice(
      `The issues of the ${lens.id} lens could not be double-checked, so they all stand. ${toVetdiffError(cause).message}`,
    );
    reading.cacheable = false;
  }
  return null;
}

async function report(
  session: Session,
  lens: Lens,
  put: Put,
  task: Task,
  reading: Reading,
): Promise<Finding[] | null> {
  const category = lens.category ?? "correctness";
  const start = reading.findings.length;
  const titles = new Set<string>();
  // The severities of the issues that could not be read and have not been repeated since. Null when unknown.
  let unread: (Severity | null)[] = [];
  const cut = await put(task, (text) => {
    const answer = parseAnswer(text, category);
    // Issues of a faulty answer are kept too, since the next answer may leave them out.
    reading.findings.push(...answer.findings);
    const recovered = answer.findings.filter(({ title }) => !titles.has(title)).length;
    for (const { title } of answer.findings) titles.add(title);
    unread = unread.slice(recovered);
    if (answer.unread.length > unread.length) unread = answer.unread;
    if (!answer.problem) reading.summaries.push(answer.summary);
    return answer.problem;
  });
  if (cut !== null) return salvageFindings(cut, category);
  reading.findings.push(...(await askForPlaces(session, lens, put, reading.findings.splice(start))));
  if (unread.length === 0) return null;

  const message = `The ${lens.id} lens reported ${plural(unread.length, "issue")} in a form that could not be read, and no longer did when asked again.`;
  if (unread.some((severity) => severity === null || isAtLeast(severity, session.job.limits.failOn)))
    throw new VetdiffError("MODEL_ERROR", message, {
      hint: "Run again, or choose another model with AI_REVIEW_MODEL.",
    });
  session.notice(message);
  reading.cacheable = false;
  return null;
}

/** Attaches each claimed refutation to its finding. Whether it holds is judged when the finding is placed. */
async function refute(put: Put, findings: Finding[]): Promise<void> {
  const cut = await put(refutationTask(findings), (text) => {
    const { verdicts } = fieldsOf(
      jsonValuesIn(text).findLast((value) => Array.isArray(fieldsOf(value).verdicts)),
    );
    if (!Array.isArray(verdicts)) return 'it holds no JSON object with a "verdicts" list';
    for (const { issue, refuted, reason, file, quote } of verdicts.map(fieldsOf)) {
      const finding = findings[Number(issue) - 1];
      if (finding && refuted === true)
        finding.refutation = { reason: textOf(reason), file: textOf(file), quote: textOf(quote) };
    }
    return undefined;
  });
  if (cut !== null) throw cutOff();
}
