import { appendFileSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { openRepository } from "@vetdiff/git-adapters";
import { createRepo } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { entryBetween, withEntry } from "../src/journal/entry.js";
import { readState, writeState } from "../src/store/state.js";
import { turnOf } from "./turn-of.js";

async function withStore(repo, use) {
  const repository = await openRepository({ cwd: repo.dir, env: repo.env });
  try {
    return await use(await repository.snapshots());
  } finally {
    await repository.close();
  }
}

/** Steps that change nothing, which are quicker than real ones. */
async function pad(store, count) {
  let state = await readState(store);
  for (let step = 0; step < count; step++)
    state = await withEntry(store, state, entryBetween(state, state, { action: "accept", description: "" }));
  await writeState(store, state);
}

/** Makes everything in the store a day old, and pruning due. */
function age(shadow) {
  const then = new Date(Date.now() - 86_400_000);
  for (const folder of ["objects", "recent"])
    for (const name of readdirSync(join(shadow, folder), { recursive: true }))
      utimesSync(join(shadow, folder, name), then, then);
  appendFileSync(join(shadow, "growth"), "2000 0\n");
}

test("an editor's saves alone keep to the journal's bound", async () => {
  const repo = createRepo({ f: "first\n" });
  const turn = turnOf(repo);
  await turn.snapshot();
  await withStore(repo, (store) => pad(store, 500));
  repo.write({ f: "saved\n" });
  await turn.claim("f", Buffer.from("first\n"));
  const entries = readdirSync(repo.path(".git/vetdiff/turn")).filter((name) => name.startsWith("entry-"));
  expect(entries).toHaveLength(500);
});

test("the journal keeps the latest 500 steps, and pruning frees only what the others needed", async () => {
  const repo = createRepo({ f: "mine\n" });
  const turn = turnOf(repo);
  const read = () => readFileSync(repo.path("f"), "utf8");
  const blobs = [];
  const rejectEdit = async (content) => {
    repo.write({ f: content });
    blobs.push(await withStore(repo, (store) => store.writeBlob(Buffer.from(content))));
    await turn.reject();
  };
  await turn.snapshot();
  await rejectEdit("first\n");
  await rejectEdit("second\n");
  await withStore(repo, (store) => pad(store, 498));
  age(repo.path(".git/vetdiff/shadow"));
  await rejectEdit("last\n");

  const entries = readdirSync(repo.path(".git/vetdiff/turn")).filter((name) => name.startsWith("entry-"));
  expect(entries).toHaveLength(500);
  expect(entries).not.toContain("entry-1.json");
  await expect(withStore(repo, (store) => store.readBlob(blobs[0]))).rejects.toMatchObject({
    code: "SNAPSHOT_DAMAGED",
  });

  await turn.undo();
  expect(read()).toBe("last\n");
  await turn.redo();
  await withStore(repo, async (store) => writeState(store, { ...(await readState(store)), cursor: 1 }));
  await turn.undo();
  expect(read()).toBe("second\n");
  await expect(turn.undo()).rejects.toMatchObject({ code: "JOURNAL_EMPTY" });
  await turn.reject();
  expect(read()).toBe("mine\n");
});
