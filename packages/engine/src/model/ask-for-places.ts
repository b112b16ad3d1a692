import { isAtLeast, type Lens, throwIfAborted } from "@vetdiff/core";
import { placementTask, type Task } from "@vetdiff/lenses";
import { isWellPlaced } from "../issues/place-findings.js";
import type { Session } from "../session.js";
import { distinct, type Finding, parseAnswer } from "./answer.js";

const MAX_ASKED_ABOUT = 20;

/**
 * Asks once more about the blocking findings whose code cannot be found, and returns all the findings with the
 * places that the model corrected. The answer can move a finding, but cannot withdraw it or make it milder.
 */
export async function askForPlaces(
  session: Session,
  lens: Lens,
  put: (task: Task, read: (text: string) => string | undefined) => Promise<unknown>,
  given: readonly Finding[],
): Promise<Finding[]> {
  const findings = distinct(given);
  const blocking = findings.filter(({ severity }) => isAtLeast(severity, session.job.limits.failOn));
  const isPlaced = await Promise.all(blocking.map((finding) => isWellPlaced(session, finding)));
  const unplaced = blocking.filter((_, at) => !isPlaced[at]).slice(0, MAX_ASKED_ABOUT);
  if (unplaced.length === 0) return findings;

  session.emit({ type: "retry", lens: lens.id, reason: "an issue's code was not found", wait_ms: 0 });
  const answers: Finding[] = [];
  await put(placementTask(lens, unplaced), (text) => {
    const answer = parseAnswer(text, lens.category ?? "correctness");
    answers.push(...answer.findings);
    return answer.problem;
  }).catch(() => {
    // Without an answer the findings stay as they are, and the review cannot pass.
    throwIfAborted(session.signal);
  });

  // Models reword titles, so an answer with a new title is paired with the next finding that has none.
  const reworded = distinct(answers).filter(({ title }) => !findings.some((known) => known.title === title));
  const moved = new Map<Finding, Finding>();
  for (const finding of unplaced) {
    const answer = answers.find(({ title }) => title === finding.title) ?? reworded.shift();
    if (!answer || !(await isWellPlaced(session, answer))) continue;
    const { file, side, line_start, line_end, quote, replacement } = answer;
    moved.set(finding, { ...finding, file, side, line_start, line_end, quote, replacement });
    answers.splice(answers.indexOf(answer), 1);
  }
  return [...findings.map((finding) => moved.get(finding) ?? finding), ...reworded];
}
