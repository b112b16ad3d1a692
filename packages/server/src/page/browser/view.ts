import type { Address } from "./address.js";

export interface View {
  /** By `KeyboardEvent.key`. */
  keys: Record<string, () => unknown>;
  /** Goes to another place within the view. */
  move?(address: Address): void;
}
