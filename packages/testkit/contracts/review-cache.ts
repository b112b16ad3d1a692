interface Cache {
  get(key: string): Promise<unknown>;
  set(key: string, value: unknown): Promise<void>;
}

/** Declares the tests that every `ReviewCache` must pass. `openTwice` gives two clients of one empty cache. */
export async function testReviewCache(openTwice: () => Promise<[Cache, Cache]>): Promise<void> {
  const { expect, test } = await import("vitest");

  test("the cache gives another client exactly what was set", async () => {
    const [cache, other] = await openTwice();
    const value = { text: "\udce9\0é", list: [], none: null, big: 2 ** 53 - 1 };
    await cache.set("", 1);
    await cache.set("", value);
    await cache.set("zero", 0);
    expect(await Promise.all(["", "zero", "missing"].map(other.get))).toEqual([value, 0, null]);
  });
}
