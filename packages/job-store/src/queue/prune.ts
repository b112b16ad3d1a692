import { rmSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { ageOf, type QueueFolder, REMEMBER_MS } from "./folder.js";

const MAX_ENTRIES = 100_000;
// Files are removed in small steps, so that `add` never waits long for the lock.
const STEP = 100;

/** Removes the deliveries, tallies and abandoned drafts that are too old, or the oldest of too many. */
export async function prune(folder: QueueFolder): Promise<void> {
  for (const dir of [folder.path("deliveries"), folder.path("tallies"), folder.path("drafts")]) {
    const files: { path: string; age: number }[] = [];
    for (const name of await readdir(dir)) {
      const path = join(dir, name);
      if (files.push({ path, age: ageOf(path) }) % STEP === 0) await setImmediate();
    }
    const expired = files
      .sort((a, b) => a.age - b.age)
      .filter(({ age }, index) => age > REMEMBER_MS || index >= MAX_ENTRIES);
    while (expired.length > 0) {
      await folder.change(() => {
        for (const { path, age } of expired.splice(-STEP)) {
          // It may have been written again since.
          if (ageOf(path) >= age) rmSync(path, { force: true });
        }
      });
    }
  }
}
