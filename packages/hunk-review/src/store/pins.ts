import type { SnapshotStore } from "@vetdiff/core";
import { readRecord, writeRecord } from "./records.js";
import { withEntries } from "./state.js";

const PINS = "pins.json";
const MAX_PINS = 20;

/** Trees that are kept for somebody else, such as an agent's hook, wherever the baseline goes. */
export async function readPins(store: SnapshotStore): Promise<[name: string, tree: string][]> {
  const record = await readRecord<{ pins: [string, string][] }>(store, PINS, ["pins"]).catch(() => null);
  return record?.pins ?? [];
}

export async function pinTree(store: SnapshotStore, name: string, tree: string): Promise<void> {
  const others = withEntries(await readPins(store), [[name, null]]);
  await writeRecord(store, PINS, { pins: [...others, [name, tree]].slice(-MAX_PINS) });
}
