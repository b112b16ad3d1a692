import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadRules, withGitProject } from "@vetdiff/sdk";
import { createRepo, scratchDir } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { keyOf } from "../src/jobs/files.js";
import { JobStore } from "../src/jobs/store.js";
import { toStoredRules } from "../src/stored-rules.js";

const keyAt = (index) => index.toString(16).padStart(64, "0");
const submit = (store, index) =>
  store.submit(
    { key: keyAt(index), label: "A job" },
    () => true,
    async () => {},
  );

test("the key changes with all that decides the result, and with nothing else", async () => {
  const server = createRepo(undefined, ["--bare"]);
  const key = ({ settings = {}, plan = {}, ...rest } = {}) =>
    withGitProject({ cwd: server.dir, env: server.env }, async (project) => {
      const given = { model: "one", apiKey: "first", projectContext: ["a", "b"], ...settings };
      const rules = await loadRules(project, { settings: given }, { kind: "server" });
      return keyOf({
        setup: toStoredRules(rules),
        instructions: rules.instructionFiles,
        plan: { base: "1", commit: "2", known: [], ref: "x", ...plan },
        ...rest,
      });
    });
  const keys = [await key()];
  for (const same of [
    { plan: { ref: "y" }, maxWorkers: 9, configDir: "/elsewhere" },
    { settings: { apiKey: "second", timeoutSeconds: 5, concurrency: 1, projectContext: ["./a", "b", "a"] } },
  ]) {
    expect(await key(same)).toBe(keys[0]);
  }
  for (const other of [
    { plan: { base: "3" } },
    { plan: { commit: "3" } },
    { objective: "Why" },
    { local: true },
  ])
    keys.push(await key(other));
  const settings = {
    model: "two",
    baseUrl: "http://127.0.0.1/v1",
    extraParams: { seed: 1 },
    projectContext: ["b", "a"],
    lenses: ["security"],
    effort: "high",
    failOn: "low",
    exclude: ["x"],
  };
  for (const [name, value] of Object.entries(settings)) keys.push(await key({ settings: { [name]: value } }));
  for (const [name, text] of Object.entries({
    "system-prompt.md": "Another prompt.",
    "user-context.json": '{ "context": "A bank." }',
    "AGENTS.md": "Instructions.",
    "dismissals.json": JSON.stringify({ dismissals: [{ fingerprint: "a".repeat(16), reason: "Known" }] }),
  })) {
    server.write({ [`.ai-review/${name}`]: text });
    keys.push(await key());
  }
  expect(new Set(keys).size).toBe(17);
});

test("the store keeps 200 finished jobs for 30 days, drops damaged ones, and lets 100 wait", async () => {
  const store = new JobStore(join(scratchDir(), "jobs"));
  await submit(store, 0);
  const template = JSON.parse(readFileSync(join(store.dirOf(keyAt(0)), "status.json"), "utf8"));
  const plant = (index, fields) => {
    const status = { ...template, key: keyAt(index), created_at: new Date(index).toISOString(), ...fields };
    mkdirSync(store.dirOf(keyAt(index)));
    writeFileSync(join(store.dirOf(keyAt(index)), "status.json"), JSON.stringify(status));
  };
  for (let index = 1; index <= 205; index++) plant(index, { state: "done" });
  plant(206, { state: "done", updated_at: new Date(Date.now() - 31 * 86_400_000).toISOString() });
  plant(207, { key: undefined });
  await submit(store, 208);
  const kept = [0, 7, 8, 205, 206, 207, 208].filter((index) => existsSync(store.dirOf(keyAt(index))));
  expect(kept).toEqual([0, 8, 205, 208]);
  for (let index = 300; index < 398; index++) plant(index, {});
  await expect(submit(store, 400)).rejects.toMatchObject({ code: "BUSY", hint: "Push again later." });
  expect((await submit(store, 300)).isNew).toBe(false);
});

test("a job whose worker dies three times ends in an error", async () => {
  const store = new JobStore(join(scratchDir(), "jobs"));
  await submit(store, 0);
  // No system gives a process this id.
  for (let round = 0; round < 4; round++) await store.dispatch(1, async () => 2 ** 30);
  expect(store.read(keyAt(0))).toMatchObject({ state: "error", attempts: 3, error: { code: "JOB_FAILED" } });
  expect((await submit(store, 0)).isNew).toBe(true);
});
