import { createRepo, startModel } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { git, install, leak, run } from "./installed.js";
import { cli } from "./run-cli.js";

const USER_ENV = "../home/.config/vetdiff/.env";
const KEY = "a-key-for-the-test";
const start = () => createRepo({ "a.js": "one();\n" });
const installWith = (repo, name, env) => install(repo, name, { env: { ...repo.env, ...env } });
const commit = (repo, env = {}) =>
  git(repo.write({ "a.js": `${repo.read("a.js")}more();\n` }), "commit -am x", { env });
const stoppedIn = (repo) => ({
  code: 1,
  output: expect.stringMatching(new RegExp(`has no model[^]*${repo.path(USER_ENV)}[^]*--local`)),
});

test.each([
  ["a key", { AI_REVIEW_MODEL: "m", AI_REVIEW_OPENAI_KEY: KEY }],
  ["the older names", { AGENT_PRECOMMIT_MODEL: "m", AGENT_PRECOMMIT_OPENAI_KEY: KEY }],
  ["an endpoint", { AI_REVIEW_MODEL: "m", AI_REVIEW_OPENAI_BASE_URL: "http://127.0.0.1:1/v1" }],
  ["an agent", { AI_REVIEW_AGENT: `my-agent --key ${KEY}` }],
])("a hook that was installed with %s in the shell stops a commit without it", async (_, env) => {
  const repo = start();
  const { notes } = await installWith(repo, "pre-commit", env);
  expect(notes).toEqual([expect.stringContaining("expects a model"), expect.stringContaining(".env")]);
  expect(repo.read(".git/vetdiff-hooks/pre-commit")).not.toContain(KEY);
  expect(await commit(repo)).toMatchObject(stoppedIn(repo));
});

test("it stops a push too, when a settings file has gone, and passes once that is back", async () => {
  const repo = start();
  repo.git("remote", "add", "origin", createRepo(undefined, ["--bare"]).dir);
  const { env, requests } = await startModel();
  const settings = Object.entries(env).map((pair) => `${pair.join("=")}\n`);
  await install(repo.write({ [USER_ENV]: settings.join("") }), "pre-push");
  expect(await git(repo.write({ [USER_ENV]: null }), "push origin main")).toMatchObject(stoppedIn(repo));
  expect((await git(repo.write({ [USER_ENV]: settings.join("") }), "push origin main")).code).toBe(0);
  expect(requests).toHaveLength(1);
});

test("installing again keeps the expectation, doctor shows it, and --local ends it", async () => {
  const repo = start();
  const { env } = await startModel();
  expect((await cli(repo, ["hook", "install"], { env })).stdout).toContain("expects a model");
  expect((await cli(repo, ["doctor"], { env })).stdout).toMatch(
    /✓ pre-commit hook .*expects a model\n.*\.env/,
  );
  expect((await commit(repo, env)).code).toBe(0);

  await install(repo, "pre-commit", { args: ["--effort", "low"] });
  expect(await commit(repo)).toMatchObject(stoppedIn(repo));
  expect(await cli(repo, ["doctor"])).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/✗ pre-commit hook .*expects a model, and none/),
  });

  await cli(repo, ["hook", "install", "--", "--local"], { env });
  expect((await commit(repo)).code).toBe(0);
  await install(repo, "pre-commit");
  expect((await commit(repo)).code).toBe(0);
});

test("an agent's hook tells the person, and still hands back what the checks find", async () => {
  const repo = start();
  await installWith(repo, "claude-code", { AI_REVIEW_AGENT: "my-agent" });
  const { command } = JSON.parse(repo.read(".claude/settings.local.json")).hooks.Stop[0].hooks[0];
  const fire = async (hook_event_name) => {
    const input = JSON.stringify({ hook_event_name, session_id: "s", prompt: "Go" });
    return JSON.parse((await run(repo, ["sh", "-c", command], { input })).stdout);
  };
  const systemMessage = expect.stringContaining(repo.path(USER_ENV));
  await fire("UserPromptSubmit");
  repo.write({ "a.js": leak() });
  expect(await fire("Stop")).toEqual({
    decision: "block",
    reason: expect.stringContaining("Secret added"),
    systemMessage,
  });
  repo.write({ "a.js": "two();\n" });
  expect(await fire("Stop")).toEqual({ systemMessage });
});
