import { fakeToken } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { rememberChecks } from "../src/review/clean-checks.js";

const FILE = { path: "a.js", newBlob: "1", hunks: [] };

/** A store, and a way to run three checks over it that tells which of them really ran. */
function setUp() {
  const entries = new Map();
  const store = {
    get: async (key) => entries.get(key) ?? null,
    set: async (key, value) => entries.set(key, value),
  };
  async function ran({ files = [FILE], path = "b.js", content = "b", reuse = true, limited = false } = {}) {
    const ids = [];
    const check = (id, work) => ({ id, run: async (input) => ids.push(id) && ((await work(input)) ?? []) });
    const checks = [
      check("secret", (input) => (limited ? input.limited(FILE, "cut short") : undefined)),
      check("reads", (input) => input.trees.new.read(path).then(() => [])),
      check("finds", () => [{ file: "a.js" }]),
    ];
    const tree = { id: "tree", read: async () => Buffer.from(content) };
    const input = { files, excluded: [], trees: { old: tree, new: tree }, limited() {} };
    const remembered = await rememberChecks(checks, store, reuse);
    await Promise.all(remembered.checks.map(({ run }) => run(input)));
    await remembered.save();
    return ids;
  }
  return { entries, ran };
}

const ALL = ["secret", "reads", "finds"];

test("only the checks that found something run again on the same change", async () => {
  const { ran } = setUp();
  expect([await ran(), await ran(), await ran()]).toEqual([ALL, ["finds"], ["finds"]]);
});

test.each([
  ["the change differs", { files: [{ ...FILE, newBlob: "2" }] }],
  ["a file that they read differs", { content: "c" }],
  ["the cache is off", { reuse: false }],
])("all of them run again when %s", async (_, options) => {
  const { ran } = setUp();
  await ran();
  expect(await ran(options)).toEqual(ALL);
});

test.each([
  ["a check that did not read everything", { limited: true }],
  ["a path that holds a secret", { path: `${fakeToken()}.js` }],
])("nothing is noted after %s", async (_, options) => {
  const { entries, ran } = setUp();
  await ran(options);
  expect(entries.size).toBe(0);
});
