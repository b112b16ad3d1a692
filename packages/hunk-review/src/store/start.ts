import type { SnapshotStore, TurnStart } from "@vetdiff/core";
import { readRecord, writeRecord } from "./records.js";

const START = "start.json";

interface StartRecord {
  start: TurnStart;
  /** The baseline when the start's history was marked. */
  baseline: string;
}

/** Null when there is none or it is damaged. A review then takes all that is pending for the turn's own work. */
export function readStart(store: SnapshotStore): Promise<StartRecord | null> {
  return readRecord<StartRecord>(store, START, ["start", "baseline"]).catch(() => null);
}

/** While an earlier turn's hunks are pending, its history is kept, since what it merged is pending too. */
export async function recordStart(
  store: SnapshotStore,
  { ignored, baseline, hasPending }: { ignored: readonly string[]; baseline: string; hasPending: boolean },
): Promise<TurnStart> {
  const [start, earlier] = await Promise.all([
    store.markStart(ignored),
    hasPending ? readStart(store) : null,
  ]);
  const record: StartRecord = earlier
    ? { start: { ...start, histories: earlier.start.histories }, baseline: earlier.baseline }
    : { start, baseline };
  await writeRecord(store, START, record);
  return start;
}
