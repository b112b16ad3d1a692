import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { scratchDir } from "@vetdiff/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { openCodeCache } from "../src/code-cache.js";

const SOURCE = "(function () { return 1; })";

test("bytecode is kept, written again only after a run that loads something new, and used only whole and with its bundle", () => {
  const chance = vi.spyOn(Math, "random").mockReturnValue(0.5);
  onTestFinished(() => chance.mockRestore());
  const dir = scratchDir();
  const bundle = join(dir, "start.js");
  writeFileSync(bundle, SOURCE);
  // A file where the folder should be, so that it falls back to the user's.
  const open = () => openCodeCache(bundle, join(bundle, "cache"), "review", { XDG_CACHE_HOME: dir });
  const writes = (...loaded) => {
    const cache = open();
    const script = new Script(SOURCE, { cachedData: cache.bytecode });
    const made = vi.spyOn(script, "createCachedData");
    cache.update(script, loaded);
    return made.mock.calls.length;
  };
  expect([writes(), writes(), writes("a", "b"), writes("b"), writes("c"), writes("a", "c")]).toEqual([
    1, 0, 1, 0, 1, 0,
  ]);
  const kept = join(dir, "vetdiff/review");
  const whole = readFileSync(kept);
  writeFileSync(kept, Buffer.from(whole).fill(7, whole.length - 16));
  expect(open().bytecode).toBeUndefined();
  writeFileSync(kept, whole);
  expect(open().bytecode).toBeDefined();
  writeFileSync(bundle, `${SOURCE};`);
  expect(open().bytecode).toBeUndefined();
});
