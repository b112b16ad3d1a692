import { invalidArgument } from "./errors.js";

/** Throws `INVALID_ARGUMENT` unless the option called `name` is an integer of at least `min`. */
export function requireWholeNumber(name: string, value: number, min: number): void {
  if (Number.isInteger(value) && value >= min) return;
  throw invalidArgument(`${name} cannot be ${value}.`, `Give a whole number from ${min} up.`);
}
