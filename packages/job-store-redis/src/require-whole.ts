import { VetdiffError } from "@vetdiff/core";

export function requireWhole(name: string, value: number, least: number): void {
  if (Number.isInteger(value) && value >= least) return;
  throw new VetdiffError("INVALID_ARGUMENT", `${name} cannot be ${value}.`, {
    hint: `Give a whole number from ${least} up.`,
  });
}
