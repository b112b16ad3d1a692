import type { SnapshotStore } from "@vetdiff/core";
import { readList, writeRecord } from "./records.js";

const PINS = "pins.json";
const MAX_PINS = 20;

/** Trees that are kept for somebody else, such as an agent's hook, wherever the baseline goes. */
export function readPins(store: SnapshotStore): Promise<[name: string, tree: string][]> {
  return readList(store, PINS, "pins");
}

export async function pinTree(store: SnapshotStore, name: string, tree: string): Promise<void> {
  const others = (await readPins(store)).filter(([other]) => other !== name);
  await writeRecord(store, PINS, { pins: [...others, [name, tree]].slice(-MAX_PINS) });
}
