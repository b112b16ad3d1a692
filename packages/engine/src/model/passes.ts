import type { Lens } from "@vetdiff/core";
import { fieldsOf, plural, throwIfAborted, toVetdiffError } from "@vetdiff/core/internal";
import { refutationTask, reviewTask, secondPassTask, type Task } from "@vetdiff/lenses";
import type { Session } from "../session.js";
import { distinct, type Finding, parseAnswer, salvageFindings, textOf } from "./answer.js";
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
  let unread = 0;
  const cut = await put(task, (text) => {
    const answer = parseAnswer(text, category);
    // Issues of a faulty answer are kept too, since the next answer may leave them out.
    reading.findings.push(...answer.findings);
    unread = Math.max(unread, answer.unread ?? 0);
    if (answer.problem) return answer.problem;
    reading.summaries.push(answer.summary);
    const lost = unread - answer.findings.length;
    if (lost > 0) {
      session.notice(
        `The ${lens.id} lens reported ${plural(lost, "issue")} in a form that could not be read, and no longer did when asked again.`,
      );
      reading.cacheable = false;
    }
    return undefined;
  });
  return cut === null ? null : salvageFindings(cut, category);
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
