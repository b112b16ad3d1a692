import { VetdiffError } from "@vetdiff/core";
import type { Offer } from "./offers.js";
import type { Kind, Survey } from "./page/survey.js";
import type { Panel } from "./panel.js";
import { poll } from "./wait.js";

/** Presses a button once, and waits until the panel withdraws it, or `hasWritten` says that files changed. */
export async function press(panel: Panel, offer: Offer, hasWritten?: () => Promise<boolean>): Promise<void> {
  const { name, label, file } = offer;
  const kind = offer.kind as Kind;
  const what = `"${name || "Undo"}"${file ? ` for ${file}` : ""}`;
  let scroll: "up" | "down" | undefined;
  const before = await poll(panel.options, async () => {
    const seen = await panel.look({ press: { kind, label } });
    if (seen.pressed) return seen;
    // Its row is out of view: to the list's top, and then down it.
    const rows = seen.controls.flatMap(({ row }) => row ?? []);
    if (rows.includes(1)) scroll = "down";
    else if (!scroll || rows.includes(seen.rows)) scroll = "up";
    await panel.look({ scroll });
    return false;
  });
  if (!before) {
    throw new VetdiffError("IDE_NO_BUTTON", `${what} went away before it could be pressed.`, {
      hint: "Look at the panel, then try again.",
    });
  }

  const count = ({ controls }: Survey) =>
    controls.filter((one) => one.label === label && (one.kind === kind || one.kind === "unsettled")).length;
  // A row can also leave by scrolling, so its list must have shrunk.
  const isWithdrawn = (seen: Survey) =>
    count(seen) < count(before) && (offer.row === null || seen.rows < before.rows);
  const last = { dialog: null as string | null, confirmed: false, proofs: 0 };
  const proved = await poll(panel.options, async () => {
    const mayConfirm = kind.startsWith("undo") && !last.confirmed;
    const seen = await panel.look(mayConfirm ? { press: { kind: "confirm", label: null } } : {});
    last.confirmed ||= seen.pressed !== null;
    last.dialog = seen.dialog;
    const holds = seen.dialog === null && seen.panels > 0 && (isWithdrawn(seen) || (await hasWritten?.()));
    // Twice running, so that a panel caught while it redraws proves nothing.
    last.proofs = holds ? last.proofs + 1 : 0;
    return last.proofs > 1;
  });
  if (proved) return;
  const why =
    last.dialog === null ? "the panel shows no sign that it worked." : `the IDE asks: "${last.dialog}"`;
  throw new VetdiffError("IDE_NO_EFFECT", `${what} was pressed, but ${why}`, {
    hint:
      last.dialog === null
        ? "Look at the IDE before you try again, since it may still act."
        : "Answer it there. If it is the question that an undo asks, override `question` and `confirm` with --selectors.",
  });
}
