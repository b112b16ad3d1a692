import { isVetdiffError, VetdiffError } from "@vetdiff/core";
import type { Frame } from "playwright-core";
import { filesOf, matching, type Offer, waitForOffers } from "./offers.js";
import type { IdeOptions } from "./options.js";
import { openPanel, type Panel } from "./panel.js";
import { press } from "./press.js";

export interface IdeAction {
  /** The names of the buttons that were pressed, in order. */
  pressed: string[];
  /** The files that the panel named, from the window's folder where they are in it. */
  files: string[];
}

/** What to press, decided before anything is. */
export interface Plan {
  buttons: Offer[];
  files: string[];
}

/**
 * Presses Apply, Save, Keep or Accept for every edit, or for those whose file matches a glob, and waits until
 * the panel has withdrawn each button.
 */
export async function applyCodeChanges(
  frame: Frame,
  filePattern?: string,
  options: IdeOptions = {},
): Promise<IdeAction> {
  const panel = await openPanel(frame, options);
  return pressAll(panel, await planApply(panel, filePattern));
}

/** Undoes the edits that are waiting, or else the last message, and waits until the panel shows that. */
export async function undoLastAction(frame: Frame, options: IdeOptions = {}): Promise<IdeAction> {
  const panel = await openPanel(frame, options);
  return pressAll(panel, await planUndo(panel));
}

export function planApply(panel: Panel, pattern?: string): Promise<Plan> {
  return plan(panel, "Apply, Save, Keep or Accept", pattern, (offers) => choose(offers, "apply", pattern));
}

export function planUndo(panel: Panel): Promise<Plan> {
  return plan(panel, "Undo or Reject", undefined, (offers) => {
    const edits = choose(offers, "undo", undefined);
    if (edits.buttons.length > 0) return edits;
    return { buttons: matching(offers, "undoLast").slice(-1), files: [] };
  });
}

/** Undoes the edits that `keep` would keep and no others: not an older card, nor the last message. */
export function planUndoOf(panel: Panel, keep: Plan): Promise<Plan> {
  return plan(panel, "Undo or Reject", undefined, (offers) => {
    const isKept = ({ file }: Offer) => file !== null && keep.files.includes(file);
    const all = choose(offers, "undo", undefined);
    const edits = [...matching(offers, "apply"), ...matching(offers, "undo")];
    if (all.buttons[0]?.kind === "undoAll" && edits.every(isKept)) return all;
    const each = choose(offers.filter(isKept), "undo", undefined);
    return each.files.length === keep.files.length ? each : { buttons: [], files: [] };
  });
}

/** `done` is filled in as it goes, so that a caller knows how far a failed plan came. */
export async function pressAll(
  panel: Panel,
  { buttons, files }: Plan,
  { done = [], hasWritten }: { done?: Offer[]; hasWritten?(): Promise<boolean> } = {},
): Promise<IdeAction> {
  for (const button of buttons) {
    // The undo icon stays after a press, so only a change on disk shows that it worked.
    await press(panel, button, button.kind === "undoLast" ? hasWritten : undefined).catch(
      (cause: unknown) => {
        if (done.length === 0 || !isVetdiffError(cause)) throw cause;
        const message = `${cause.message} Done before that: ${done.map(({ file, name }) => file ?? name).join(", ")}.`;
        throw new VetdiffError(cause.code, message, { hint: cause.hint, cause });
      },
    );
    done.push(button);
  }
  return { pressed: buttons.map(({ name }) => name || "Undo"), files };
}

async function plan(
  panel: Panel,
  names: string,
  pattern: string | undefined,
  pick: (offers: Offer[]) => Plan,
): Promise<Plan> {
  if (pattern !== undefined && (typeof pattern !== "string" || pattern.trim() === "")) {
    throw new VetdiffError("INVALID_ARGUMENT", "The file pattern is empty, or is not a string.", {
      hint: "Leave it out to take every edit.",
    });
  }
  const missing = `The panel has no ${names} button${pattern ? ` for a file that matches "${pattern}"` : ""}.`;
  return pick(await waitForOffers(panel, (offers) => pick(offers).buttons.length > 0, missing));
}

function choose(offers: readonly Offer[], kind: "apply" | "undo", pattern: string | undefined): Plan {
  const each = matching(offers, kind, pattern);
  const forAll = pattern === undefined ? matching(offers, `${kind}All`).slice(-1) : [];
  if (forAll.length > 0) return { buttons: forAll, files: filesOf(matching(offers, "apply").concat(each)) };
  // Apply and Save on one card are two ways to the same end.
  const nameFor = (label: string | null) => each.find((offer) => offer.label === label)?.name;
  return { buttons: each.filter(({ label, name }) => name === nameFor(label)), files: filesOf(each) };
}
