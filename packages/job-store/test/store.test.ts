import {
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import type { SavedReview } from "@vetdiff/core";
import { writeFileAtomic } from "@vetdiff/system";
import { scratchDir } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { createReviewStore } from "../src/index.js";

function saved(second: number, suffix = "a1b2c3", milliseconds = 0): SavedReview {
  return {
    format: 1,
    id: `20260131-0945${String(second).padStart(2, "0")}-${suffix}`,
    created_at: new Date(Date.UTC(2026, 0, 31, 9, 45, second, milliseconds)).toISOString(),
    ...{ verdict: "pass", summary: "Fine", model: null, issues: [], suppressed: [], coverage: [] },
    usage: { requests: 0, input_tokens: 0, output_tokens: 0, cached_files: 0 },
    ...{ fail_on: "high", change: { kind: "staged", label: "staged" }, branch: null, commit: null },
    ...{ objective: null, profile: null, lenses: [], notices: [], project_path: "/p", diff: "+\udce9\n" },
  };
}

function setUp(keep?: number) {
  const root = scratchDir();
  const dir = join(root, ".ai-review", "reviews");
  const pathOf = ({ id }: SavedReview) => join(dir, `${id}.json`);
  return { root, dir, pathOf, store: createReviewStore({ dir, keep }) };
}

const modeOf = (path: string) => statSync(path).mode & 0o777;

test("saves privately, and reads back keys that it does not know", async () => {
  const { dir, store, pathOf } = setUp();
  const review = { ...saved(1), later: { key: 1 } };
  expect(await store.list()).toEqual([]);
  await store.save(review);
  expect(await store.get(review.id)).toEqual(review);
  expect([modeOf(dir), modeOf(pathOf(review))]).toEqual([0o700, 0o600]);
  expect(readFileSync(join(dir, ".gitignore"), "utf8")).toBe("*\n");
});

test("orders and prunes by time, within one second too", async () => {
  const { store } = setUp(2);
  const reviews = [saved(1), saved(2, "ffffff", 1), saved(2, "cccccc", 2), saved(2, "aaaaaa", 3)];
  for (const review of reviews) await store.save(review);
  expect(await store.list({ limit: 1 })).toEqual([reviews[3]]);
  expect(await store.list()).toEqual([reviews[3], reviews[2]]);
  expect(await store.list({ limit: 0 })).toEqual([]);
  await expect(store.list({ limit: -1 })).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
});

test("finds a review by any of its names, and nothing outside its folders", async () => {
  const { root, dir, store, pathOf } = setUp();
  const review = saved(10);
  await store.save(review);
  await store.save(saved(20, "ffffff"));
  const file = `${review.id}.json`;
  for (const name of ["20260131-09451", "a1b2c3", file, pathOf(review), `./.ai-review/reviews/${file}`]) {
    expect(await store.get(name)).toEqual(review);
  }
  await expect(store.get("2026")).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
  const outside = join(root, `${saved(30).id}.json`);
  writeFileSync(outside, JSON.stringify(saved(30)));
  symlinkSync(outside, pathOf(saved(30)));
  for (const name of ["", outside, `../../${saved(30).id}.json`, saved(30).id, join(root, file)]) {
    expect(await store.get(name)).toBeNull();
  }
  const wider = createReviewStore({ dir, alsoRead: [root], keep: 1 });
  await wider.save(saved(40));
  expect(await wider.list()).toEqual([saved(40), saved(30)]);
});

test.each([
  ["{", "STORE_FAILED"],
  ["null", "STORE_FAILED"],
  [JSON.stringify(saved(9)), "STORE_FAILED"],
  [JSON.stringify({ ...saved(3), format: 2 }, null, 2), "FORMAT_TOO_NEW"],
])("skips, refuses and never prunes a file that it cannot read (%#)", async (content, code) => {
  const { dir, store, pathOf } = setUp(1);
  await store.save(saved(1));
  writeFileSync(pathOf(saved(3)), content);
  writeFileSync(join(dir, "notes.json"), "{}");
  await store.save(saved(2));
  expect(await store.list({ limit: 1 })).toEqual([saved(2)]);
  await store.save(saved(4));
  await expect(store.get(saved(3).id)).rejects.toMatchObject({ code });
  expect(readdirSync(dir)).toEqual([
    ".gitignore",
    `${saved(3).id}.json`,
    `${saved(4).id}.json`,
    "notes.json",
  ]);
});

test("names the key that is wrong", async () => {
  const { store, pathOf } = setUp();
  await store.save(saved(1));
  writeFileSync(pathOf(saved(1)), JSON.stringify({ ...saved(1), notices: [1] }));
  await expect(store.get("a1b2c3")).rejects.toThrow('"notices.0" is missing or wrong');
});

test("prunes to 200 MB, and sweeps what a killed writer left", async () => {
  const { dir, store, pathOf } = setUp();
  for (const review of [saved(0), saved(1), saved(2)]) {
    await store.save(review);
    truncateSync(pathOf(review), 120 * 1024 ** 2);
  }
  expect(readdirSync(dir)).toEqual([".gitignore", `${saved(1).id}.json`, `${saved(2).id}.json`]);
  const abandoned = join(dir, ".vetdiff-0123456789abcdef.tmp");
  writeFileSync(abandoned, "");
  utimesSync(abandoned, 0, 0);
  await store.save(saved(3));
  expect(readdirSync(dir)).toEqual([".gitignore", `${saved(2).id}.json`, `${saved(3).id}.json`]);
});

test("stores that share a folder lose none of the newest", async () => {
  const { dir, store } = setUp(5);
  const reviews = Array.from({ length: 30 }, (_, second) => saved(second));
  await Promise.all(
    reviews.flatMap((review) => [createReviewStore({ dir, keep: 5 }).save(review), store.list()]),
  );
  expect(await store.list({ limit: 5 })).toEqual(reviews.slice(-5).reverse());
});

test.each([".ai-review", ".ai-review/reviews"])("does not write through a symlink at %s", async (link) => {
  const { root, store } = setUp();
  const target = scratchDir();
  mkdirSync(join(root, link, ".."), { recursive: true });
  symlinkSync(target, join(root, link));
  await expect(store.save(saved(1))).rejects.toMatchObject({ code: "STORE_FAILED" });
  expect(readdirSync(target)).toEqual([]);
});

test("takes no lock through a symlink", async () => {
  const { dir, store } = setUp();
  const target = scratchDir();
  writeFileSync(join(target, "mine"), "");
  await store.save(saved(1));
  symlinkSync(target, join(dir, "locks"));
  await expect(store.save(saved(1))).rejects.toMatchObject({ code: "STORE_FAILED" });
  expect(readdirSync(target)).toEqual(["mine"]);
});

test("refuses an id that is a path", async () => {
  await expect(setUp().store.save({ ...saved(1), id: "../x" })).rejects.toMatchObject({
    code: "INVALID_ARGUMENT",
  });
});

test("writeFileAtomic makes parents, keeps a mode, and leaves nothing when it fails", async () => {
  const root = scratchDir();
  const path = join(root, "a", "b");
  await writeFileAtomic(path, "one", { mode: 0o770 });
  await writeFileAtomic(path, Buffer.from("two"));
  expect([readFileSync(path, "utf8"), modeOf(path)]).toEqual(["two", 0o770]);
  await expect(writeFileAtomic(join(root, "a"), "x")).rejects.toMatchObject({ code: "STORE_FAILED" });
  expect(readdirSync(root)).toEqual(["a"]);
});
