import { VetdiffError } from "@vetdiff/core";
import { Refusal } from "../http/errors.js";

const MAX_AT_ONCE = 4;

/** Throws unless one more may start. */
export function admit(what: string, running: number): void {
  if (running >= MAX_AT_ONCE)
    throw new Refusal(
      429,
      "BUSY",
      `${running} ${what} are running already.`,
      "Try again when one has ended.",
    );
}

export function refuseIfLocal({ local }: { local?: boolean }): void {
  if (local)
    throw new VetdiffError("MODEL_MISSING", "This server is local, and a drilldown needs a model.", {
      hint: "Start it without `local`.",
    });
}
