// The samples were written by the first release, in /tmp/sample. Never change one, or a value expected of it.
import { existsSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { getJob, preReceive, runAgentHook, runJob, uninstallHook } from "../../packages/hook/src/index.js";
import { readPins } from "../../packages/hunk-review/src/store/pins.js";
import { decode } from "../../packages/job-store-redis/src/record.js";
import { installNeovimPlugin } from "../../packages/nvim-host/src/index.js";
import * as sdk from "../../packages/sdk/src/index.js";
import { withTurn } from "../../packages/sdk/src/index.js";
import { startService } from "../../packages/service/src/index.js";
import { sendAsGitHub, serveWith } from "../../packages/testkit/service.js";
import { createRepo, scratchDir, startGitHub, startModel } from "../../packages/testkit/src/index.js";
import { hashOf } from "../../packages/utils/src/index.js";
import { layOut, readSample } from "./lay-out.js";

const TAX = { fingerprint: "f162fba21aa67d33", title: "Tax is subtracted", file: "price.js", line_start: 5 };
const FOCUSED = { fingerprint: "397019916d893b92", file: "price.test.js" };
const DISMISSED = [
  { ...FOCUSED, reason: "dismissed", detail: "Only while debugging." },
  { fingerprint: "65a88b1b76af347e", reason: "dismissed", detail: "Prices are whole." },
];

test("a saved review is read whole, its drilldown needs no model, and its patch applies", async () => {
  const { repo, where } = open("review");
  const id = "20261225-184242-d2d49a";
  const stored = JSON.parse(repo.read(`.ai-review/reviews/${id}.json`));
  expect(await sdk.listReviews(where)).toMatchObject([stored]);
  const saved = await sdk.getReview({ ...where, id });
  expect(saved).toMatchObject({
    verdict: "fail",
    objective: "Round prices",
    issues: [TAX],
    suppressed: DISMISSED,
  });
  for (const format of ["text", "markdown", "sarif", "html"] as const)
    expect(sdk.formatReview(saved, { format })).toContain(TAX.title);
  const { drilldown } = await sdk.drilldown({ ...where, issue: TAX.fingerprint });
  expect(drilldown).toMatchObject({ root_cause: "The sign on line 5.", test_idea: "total(10) is 12." });
  const before = repo.read("price.js");
  await sdk.apply({ ...where, issue: `${id}/money_correctness_1` });
  expect(repo.read("price.js")).toBe(before.replace("rounded - taxOf", "rounded + taxOf"));
});

// The sample has its own prompt, lens and limits, so that better built-in ones do not change its keys.
test("the cache answers for the same change, with the user context, and the dismissals still match", async () => {
  const { repo, where } = open("review");
  expect(await sdk.getUserContext(where)).toBe("Prices are in euros, and exclude tax.");
  repo.git("add", "price.js", "price.test.js");
  const model = await startModel();
  const result = await sdk.review({ ...where, env: { ...repo.env, ...model.env } });
  expect(model.requests).toHaveLength(0);
  expect(result).toMatchObject({ issues: [TAX], suppressed: DISMISSED, usage: { cached_files: 2 } });
});

test("a turn has the same hunks, and its journal and snapshots give back every byte", async () => {
  const { repo, where } = open("turn");
  const bytes = (file: string) => readFileSync(repo.path(file), "latin1");
  const hunks = async () =>
    (await sdk.changes(where)).files.flatMap(({ path, hunks }) => hunks.map(({ id }) => `${path} ${id}`));
  const pending = await sdk.changes(where);
  expect(pending).toMatchObject({
    snapshot: "784befe25e7f",
    head_moved: null,
    verification: { command: "echo tested", exit_code: 0, current: true },
    files: [
      { path: "logo.bin", status: "modified", hunks: [{ id: "64bc321b" }] },
      { path: "new.txt", status: "added", hunks: [{ id: "6f5945af" }] },
      { path: "run.sh", status: "deleted", hunks: [{ id: "8785566b" }] },
      {
        path: "steps.js",
        hunks: [
          { id: "ee9ef051", new_start: 6, issues: [] },
          { id: "4fd6b143", new_start: 12, issues: [{ fingerprint: "a2e0727d511e067a", severity: "high" }] },
        ],
      },
    ],
  });
  expect((await sdk.feedback(where)).rejections).toMatchObject([
    { path: "notes.txt", reason: "Keep the coffee." },
  ]);

  await sdk.redo(where);
  expect(bytes("logo.bin")).toBe("\x00\x01\xff");
  await sdk.undo(where);
  expect(bytes("logo.bin")).toBe("\x00\x02\xfe");
  await sdk.undo(where);
  expect(bytes("notes.txt")).toBe("one\r\nth\xe9\r\n");
  expect(await sdk.undo(where)).toMatchObject({ action: "accept", paths: ["steps.js"] });
  expect(await hunks()).toEqual(expect.arrayContaining(["notes.txt 81552a3a", "steps.js 72294f25"]));

  await sdk.reject({ ...where, targets: ["logo.bin", "notes.txt", "run.sh", "steps.js"] });
  // No commit holds the first two.
  expect(["logo.bin", "notes.txt", "run.sh"].map(bytes)).toEqual([
    "\x00\x01\xff",
    "one\r\ncaf\xe9",
    "#!/bin/sh\n",
  ]);
  expect(statSync(repo.path("run.sh")).mode & 0o100).toBe(0o100);
  expect(bytes("steps.js")).toBe(repo.gitBytes("show", "HEAD:steps.js").toString());
  expect(await hunks()).toEqual(["new.txt 6f5945af"]);
});

test("an agent's conversation goes on with its rounds, its rules and its pinned tree", async () => {
  const { repo, where } = open("agent");
  const pins = await withTurn(where, ({ store }) => readPins(store));
  expect(pins.map(([, tree]) => tree)).toEqual(["619046d4c03ec3c8ef1b943be344bcbea2555a5f"]);
  // By these settings the focused test would not block.
  repo.write({ ".ai-review/config.json": '{ "failOn": "blocker" }' });
  const input = JSON.stringify({ hook_event_name: "Stop", session_id: "first", cwd: repo.dir });
  const { stdout, stderr } = await runAgentHook({ ...where, agent: "claude-code", input });
  expect(JSON.parse(stdout).reason).toMatch(/^\[vetdiff a34a84e6, round 2 of 3\].*price\.test\.js:1:/s);
  expect(stderr).not.toContain("incomplete");
});

test("uninstalling gives a tool's settings their first bytes, and removes the Neovim plugin", async () => {
  const repo = createRepo();
  layOut("format-1/hook", repo.dir);
  await uninstallHook({ cwd: repo.dir, env: repo.env, name: "claude-code" });
  expect(repo.read(".claude/settings.local.json")).toBe('{"model":"mine",\r\n\t"hooks":{ }}');
  const dir = layOut("format-1/neovim", `${scratchDir()}/plugin`);
  expect((await installNeovimPlugin({ env: {}, dir, remove: true })).status).toBe("removed");
  expect(existsSync(dir)).toBe(false);
});

test("a server shows its finished job, runs its waiting one, and adds to its log of overrides", async () => {
  const repo = createRepo(undefined, ["--bare"]);
  for (const sample of ["job-done", "job-queued"]) layOut(`format-1/${sample}`, repo.dir);
  const where = { cwd: repo.dir, env: repo.env };
  const done = await getJob({ ...where, job: "522752dd" });
  expect(done).toMatchObject({ status: { state: "done", verdict: "fail" }, reviews: [{ issues: [TAX] }] });
  expect(done.log.at(-1)).toBe("2026-12-25T18:45:32.458Z Verdict: fail");
  // Only the job holds the commit that it reviews.
  expect(await runJob({ ...where, job: "99e081bc" })).toMatchObject({
    status: { state: "done", verdict: "fail", attempts: 1 },
    reviews: [{ issues: [FOCUSED] }],
  });

  // Only people and their scripts read this log, so a new line must have the keys of an old one.
  const before = repo.read(".ai-review/overrides.log");
  const { time, ...entry } = JSON.parse(before);
  const push = { GIT_PUSH_OPTION_COUNT: "1", GIT_PUSH_OPTION_0: "vetdiff.override=The shop is down" };
  const env = { ...repo.env, ...push, REMOTE_USER: "ada" };
  await preReceive({ ...where, env, input: entry.updates, local: true, allowOverride: ["ada"] });
  const [old, added = ""] = repo.read(".ai-review/overrides.log").split(/(?<=\n)/);
  expect(old).toBe(before);
  expect(JSON.parse(added)).toMatchObject({ ...entry, time: expect.stringMatching(/^\d{4}-.+Z$/) });
});

test("the service takes up its queue, and a pull request goes on from its checkpoint with its issues", async () => {
  const [github, model] = await Promise.all([startGitHub(), startModel()]);
  const { repo } = open("pull-commits");
  repo.git("checkout", "-q", "-f", "work");
  repo.commit({ "unit.js": 'export const unit = "EUR";\n' });
  repo.git("push", "-q", "--all", github.bare.dir);
  const pull = github.open({ branch: "work", ...readSample<object>("format-1/pull-comments") });
  const service = await serveWith(startService, {
    repositories: [{ id: "shop", forge: "github", url: github.url, repo: github.repo }],
    env: { ...repo.env, ...model.env, GITHUB_TOKEN: github.token },
    dataDir: layOut("format-1/queue", scratchDir()),
  });
  const since = "98c8bacf3f95db60043e0408c1aa1ef9b61c8691";
  expect(await service.next({ event: "job" })).toMatchObject({ pr: 1, outcome: "fail", since });
  expect(model.requests).toHaveLength(1);
  // The model found nothing this time. One issue is known from its thread, and one from the checkpoint.
  expect(pull.threads).toMatchObject([{ id: 1001, resolvedBy: null }]);
  expect(pull.comments).toHaveLength(1);
  for (const text of [github.tip("work"), TAX.title, "The rate is not rounded"])
    expect(pull.comments[0]?.body).toContain(text);

  const event = {
    action: "synchronize",
    repository: { full_name: github.repo },
    pull_request: { number: 1 },
  };
  const again = await sendAsGitHub(`${service.url}/webhooks/shop`, "pull_request", event, "delivery-1");
  expect(again.result).toBe("duplicate");
});

test("Redis's requests, reviews and cache entries decode", () => {
  const keys = readSample<Record<string, Record<string, string>>>("format-1/redis");
  const valueAt = (start: string, field: string, name: string) => {
    const [, fields] = Object.entries(keys).find(([key]) => key.startsWith(`vetdiff:v1:${start}`)) ?? [];
    return decode(name, fields?.[field] ?? "")?.value;
  };
  expect(valueAt("requests:shop#1", "0", "shop#1")).toMatchObject({
    repo: "shop",
    number: 1,
    reason: "push",
  });
  const id = "20261225-184456-deef73";
  expect(valueAt("reviews:", id, id)).toMatchObject({ id, issues: [TAX, { file: "tax.js" }] });
  const key = "4c5816310122ed077e21939e1171742b20cb025e536beea00416c15ac77b66ff";
  expect(valueAt("cache:", hashOf(key), key)).toMatchObject([
    { findings: [{ title: TAX.title }, { file: "tax.js" }] },
  ]);
});

/** A repository with a sample in it, and nothing staged. */
function open(sample: string) {
  const repo = createRepo();
  layOut(`format-1/${sample}`, repo.dir);
  repo.git("reset", "-q");
  return { repo, where: { cwd: repo.dir, env: repo.env } };
}
