import { SEVERITIES } from "@vetdiff/core";
import { apply, dismiss, drilldown, type Issue, redactPaths } from "@vetdiff/sdk";
import type { Session } from "../session.js";
import { followSelection, type Run, selectedIssue } from "../state.js";

export function applyIssue(session: Session): void {
  withSavedIssue(session, (issue, name, run) =>
    session.perform("Applying", async () => {
      const { path, notices } = await redactPaths(await apply({ ...session.project, issue: name }));
      const afterUndo = mark(session, run, issue, "applied");
      session.state.steps.push({ action: "apply", id: issue.fingerprint, afterUndo });
      const staging = run.change?.kind === "staged" ? ["The patch is not staged."] : [];
      session.say("done", `Applied to ${path}. u takes it back.`, [...staging, ...notices].join(" "));
    }),
  );
}

export function ignoreIssue(session: Session): void {
  withSavedIssue(session, (issue, name, run) => {
    if (run.marks.get(issue.id) === "ignored") return session.say("note", "It is ignored already.");
    const submit = (reason: string) =>
      session.perform("Ignoring", async () => {
        const { file } = await dismiss({ ...session.project, issue: name, reason });
        const afterUndo = mark(session, run, issue, "ignored");
        session.state.steps.push({ action: "dismiss", issue: name, afterUndo });
        session.say("done", `Ignored from now on, in ${file}. u takes it back.`);
      });
    session.state.prompt = { question: "Why ignore it?", text: "", submit };
  });
}

export function explainIssue(session: Session): void {
  withSavedIssue(session, (issue, name, run) => {
    if (issue.drilldown || run.explaining.has(issue.id)) return;
    const { model, settings, local } = session.options;
    if (local) return session.say("note", "A drilldown needs a model, and --local sends nothing.");
    const { signal } = run.stop;
    run.explaining.add(issue.id);
    session.background(async () => {
      try {
        const result = await drilldown({ ...session.project, model, settings, signal, issue: name });
        run.issues = run.issues.map((other) => (other.id === issue.id ? result.issue : other));
      } catch (error) {
        if (!signal.aborted) throw error;
      } finally {
        run.explaining.delete(issue.id);
      }
    });
  });
}

/** Raises the filter a step, as far as the severity that blocks, and then shows everything again. */
export function cycleFilter({ state }: Session): void {
  const highest = SEVERITIES.indexOf(state.run.review?.fail_on ?? "high");
  const next = SEVERITIES.indexOf(state.filter) - 1;
  state.filter = (next >= highest && SEVERITIES[next]) || "nit";
  followSelection(state);
}

/** Acts on the selected issue once the review has ended. Until then it is unsaved, and may be merged into another. */
function withSavedIssue(session: Session, act: (issue: Issue, name: string, run: Run) => void): void {
  const { run } = session.state;
  const issue = selectedIssue(session.state);
  if (issue && run.review) act(issue, `${run.review.id}/${issue.id}`, run);
  else if (issue) session.say("note", "That has to wait until the review has ended.");
}

/** Marks the issue, and returns a function that undoes that. */
function mark({ state }: Session, run: Run, { id }: Issue, what: "applied" | "ignored"): () => void {
  const earlier = run.marks.get(id);
  run.marks.set(id, what);
  return () => {
    if (earlier) run.marks.set(id, earlier);
    else run.marks.delete(id);
    if (state.run === run) state.issue = id;
  };
}
