import { dismiss, redo, undo, VetdiffError } from "@vetdiff/sdk";
import type { Session } from "../session.js";
import { followSelection, type Step } from "../state.js";
import { loadHunks } from "./hunks.js";

/** Takes back the latest thing that was done here. */
export function undoStep(session: Session): void {
  const { state } = session;
  const step = state.steps.at(-1);
  if (!step) {
    session.say("note", "Nothing has been done here to take back.", "`vetdiff undo` reaches earlier steps.");
    return;
  }
  session.perform("Undoing", async () => {
    const description = await takeBack(session, step);
    state.steps.pop();
    if (state.changes) await loadHunks(session, { endTurn: false });
    step.done();
    followSelection(state);
    session.say("done", `Took back: ${description}.`);
  });
}

async function takeBack({ project }: Session, step: Step): Promise<string> {
  if (step.action === "dismiss") {
    const { issue } = await dismiss({ ...project, issue: step.issue, remove: true });
    return `ignore ${issue.id}`;
  }
  const { action, paths, description } = await undo(project);
  if (action === step.action && paths.includes(step.path)) return description;
  // The journal is shared with other commands and an agent's hooks, and it cannot be read without walking it.
  await redo(project);
  throw new VetdiffError("FILE_CHANGED", `The latest step was not taken here: ${description}.`, {
    hint: "`vetdiff undo` takes that one back.",
  });
}
