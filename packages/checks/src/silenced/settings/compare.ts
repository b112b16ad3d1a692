import { groupBy } from "@vetdiff/utils";
import type { Strictness } from "./rules.js";

export interface Setting extends Strictness {
  /** The same on both sides of a file. */
  id: string;
  /** The same in any file that it may move to. */
  key: string;
  name: string;
  value: string;
  line: number;
  /** Set for an option of a command. */
  flag?: true;
}

/** A setting whose strictness differs. One side is absent when it was added or removed. */
export interface Shift {
  before: Setting | undefined;
  after: Setting | undefined;
  setting: Setting;
  laxer: boolean;
}

/** Pairs the settings of a file's two sides. Those on lines that did not change are paired first. */
export function shiftsBetween(
  before: readonly Setting[],
  after: readonly Setting[],
  changed: Record<"old" | "new", ReadonlyMap<number, string>>,
): Shift[] {
  const olds = groupBy(without(before, after, changed.old), ({ id }) => id);
  for (const group of olds.values()) group.reverse();
  const paired = without(after, before, changed.new).map((setting) => {
    const old = olds.get(setting.id)?.pop();
    return { before: old, after: setting, setting, laxer: setting.level < (old?.level ?? setting.unset) };
  });
  const dropped = [...olds.values()]
    .flat()
    .map((setting) => ({ before: setting, after: undefined, setting, laxer: setting.unset < setting.level }));
  return [...paired, ...dropped];
}

function without(own: readonly Setting[], others: readonly Setting[], changed: ReadonlyMap<number, string>) {
  const same = groupBy(others, ({ id, level }) => `${level} ${id}`);
  return own
    .toSorted((a, b) => Number(changed.has(a.line)) - Number(changed.has(b.line)))
    .filter(({ id, level, line }) => !same.get(`${level} ${id}`)?.pop() && changed.has(line));
}
