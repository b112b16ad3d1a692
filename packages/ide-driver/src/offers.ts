import { pathMatcher, VetdiffError } from "@vetdiff/core";
import { groupBy } from "@vetdiff/utils";
import type { Control, Survey } from "./page/survey.js";
import type { Panel } from "./panel.js";
import { fileOf } from "./paths.js";
import { poll } from "./wait.js";

/** A button, and the file that it is for, from the window's folder. */
export interface Offer extends Control {
  file: string | null;
}

/** All that can be pressed, once the agent has finished and `wanted` finds something among it. */
export async function waitForOffers(
  panel: Panel,
  wanted: (offers: Offer[]) => boolean,
  missing: string,
): Promise<Offer[]> {
  const last: { seen?: Survey; offers: Offer[] } = { offers: [] };
  const found = await poll(panel.options, async () => {
    last.seen = await panel.look({ press: { kind: "expand", label: null } });
    if (last.seen.busy || last.seen.dialog !== null || last.seen.pressed) return false;
    last.offers = (await wholeList(panel, last.seen))
      .filter(({ enabled }) => enabled)
      .map((control) => ({ ...control, file: control.label && fileOf(control.label, panel.folder) }));
    return wanted(last.offers);
  });
  if (found) return last.offers;
  if (last.seen?.busy) {
    throw new VetdiffError("BUSY", "The agent is still working, so nothing was pressed.", {
      hint: "Wait for it, or pass a longer --timeout.",
    });
  }
  if (typeof last.seen?.dialog === "string") {
    throw new VetdiffError("BUSY", `A dialog is open, so nothing was pressed: "${last.seen.dialog}"`, {
      hint: "Answer it, then try again.",
    });
  }
  const files = filesOf(last.offers);
  throw new VetdiffError("IDE_NO_BUTTON", missing, {
    hint:
      files.length > 0
        ? `The panel has edits to ${files.join(", ")}.`
        : "It may have no edits waiting, or name no files. If its buttons differ, override them with --selectors.",
  });
}

export function filesOf(offers: readonly { file: string | null }[]): string[] {
  return [...new Set(offers.flatMap(({ file }) => file ?? []))];
}

/** The buttons of one kind for the matching files. One whose file is not named matches only no pattern. */
export function matching(offers: readonly Offer[], kind: Offer["kind"], pattern?: string): Offer[] {
  const ofKind = offers.filter((offer) => offer.kind === kind);
  if (pattern === undefined) return ofKind;
  // Where `app/[id]` is a name, it does not also stand for `app/i`.
  const name = pattern.replace(/^\.\/|\/+$/g, "");
  const named = ofKind.filter(({ file }) => file === name || file?.startsWith(`${name}/`));
  if (named.length > 0 && /[*?[{(!]/.test(name)) return named;
  const matches = pathMatcher([pattern], { anywhere: true });
  return ofKind.filter(({ file, label }) => file !== null && (matches(file) || label === pattern));
}

/** A long list draws only the rows in view, so it is scrolled through. */
async function wholeList(panel: Panel, first: Survey): Promise<Control[]> {
  const rows = new Map<number, Control[]>();
  let seen = first;
  const complete = await poll(panel.options, async () => {
    if (seen.rows !== first.rows) return true;
    const drawn = seen.controls.flatMap(({ row }) => row ?? []);
    for (const [row, controls] of groupBy(seen.controls, ({ row }) => row)) if (row) rows.set(row, controls);
    const missing = Array.from({ length: seen.rows }, (_, index) => index + 1).find((row) => !rows.has(row));
    if (missing === undefined || drawn.length === 0) return true;
    seen = await panel.look({ scroll: missing < Math.min(...drawn) ? "up" : "down" });
    return false;
  });
  if (seen.rows !== first.rows) return [];
  if (!complete) {
    const message = `Only ${rows.size} of the panel's ${seen.rows} files could be read.`;
    throw new VetdiffError("IDE_NO_BUTTON", message, {
      hint: "Pass a longer --timeout.",
    });
  }
  const listed = [...rows].sort(([a], [b]) => a - b).flatMap(([, controls]) => controls);
  return [...seen.controls.filter(({ row }) => row === null), ...listed];
}
