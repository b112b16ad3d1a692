interface Store {
  save(review: { id: string }): Promise<void>;
  get(name: string): Promise<unknown>;
  list(options?: { limit?: number }): Promise<unknown[]>;
}

/** Declares the tests that every `ReviewStore` must pass. `open` gives empty stores, one for each project. */
export async function testReviewStore(open: () => Promise<(project: string) => Store>): Promise<void> {
  const { expect, test } = await import("vitest");

  test("reviews are found by name, listed newest first, kept apart by project, and pruned", async () => {
    const storeOf = await open();
    const store = storeOf("p");
    const [old, middle, newest] = [saved(1, "aaa"), saved(1000, "fff"), saved(1001, "bbb")];
    for (const review of [newest, old, middle, old]) await store.save(review);
    expect([await store.list(), await store.list({ limit: 1 })]).toEqual([[newest, middle, old], [newest]]);
    const names = [old.id, `${middle.id}.json`, "20260131-094500", "bbb", "nothing", ""];
    expect(await Promise.all(names.map(store.get))).toEqual([old, middle, old, newest, null, null]);
    for (const bad of [() => store.get("2026"), () => store.save({ ...old, id: "../a" })]) {
      await expect(bad()).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
    }
    expect(await storeOf("q").list()).toEqual([]);
    await Promise.all(Array.from({ length: 230 }, (_, n) => store.save(saved(2000 + n, `n${n}`))));
    expect([await store.get(old.id), (await store.list({ limit: 200 })).length]).toEqual([null, 200]);
  });
}

function saved(milliseconds: number, suffix: string) {
  return {
    format: 1,
    id: `20260131-09450${Math.floor(milliseconds / 1000)}-${suffix}`,
    created_at: new Date(Date.UTC(2026, 0, 31, 9, 45, 0, milliseconds)).toISOString(),
    ...{ verdict: "pass", summary: "Fine", model: null, issues: [], suppressed: [], coverage: [] },
    usage: { requests: 0, input_tokens: 0, output_tokens: 0, cached_files: 0 },
    ...{ fail_on: "high", change: { kind: "staged", label: "staged" }, branch: null, commit: null },
    ...{ objective: null, profile: null, lenses: [], notices: [], project_path: "/p", diff: "+\udce9\n" },
  };
}
