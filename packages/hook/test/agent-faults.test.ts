import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runAgentHook } from "@vetdiff/hook";
import { answer, fakeToken } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { converse, FAULTY, fault, MENDED, scene } from "./conversation.js";

const told = (text) => ({ block: undefined, message: expect.stringContaining(text) });
const filesIn = (dir) =>
  readdirSync(dir, { recursive: true })
    .map((name) => join(dir, name))
    .filter((path) => statSync(path).isFile());

test("a model that refuses or drops the call lets the agent stop, and the checks still run", async () => {
  const [key, token] = [fakeToken("key"), fakeToken("code")];
  let reply = (response) =>
    response.writeHead(401).end(JSON.stringify({ error: { message: `Bad key ${key}` } }));
  const { repo, at } = await scene({}, () => reply);
  const keyed = { ...at, env: { ...at.env, AI_REVIEW_OPENAI_KEY: key } };
  const agent = converse("codex", keyed);
  await agent.prompt(`Use ${token}.`);
  repo.write({ "src/a.ts": MENDED });
  const said = [await agent.stop()];
  expect(said[0]).toMatchObject(told("incomplete"));

  await agent.prompt();
  repo.write({ "src/b.ts": `export const b = "${token}";\n` });
  reply = (response) => response.destroy();
  said.push(await agent.stop());
  expect(said[1]).toMatchObject({
    block: expect.stringContaining("src/b.ts:1"),
    message: expect.stringContaining("incomplete"),
  });

  const stored = [...filesIn(repo.path(".git/vetdiff")), ...filesIn(repo.env.HOME)]
    .filter((path) => !path.includes("/shadow/"))
    .map((path) => readFileSync(path, "utf8"));
  for (const secret of [key, token]) expect(JSON.stringify([said, stored])).not.toContain(secret);
});

test("settings that are broken at the prompt leave the default checks, not the agent's own settings", async () => {
  const { repo, at } = await scene({ ".ai-review/config.json": "{ broken" });
  const agent = converse("gemini", at);
  expect(await agent.prompt()).toMatchObject(told("could not read its settings"));
  repo.write({ "src/a.ts": MENDED });
  expect(await agent.stop()).toMatchObject(told("only the default checks ran"));
  await agent.prompt();
  repo.write({ ".ai-review/config.json": '{ "checks": { "secret": "off" } }', "key.txt": fakeToken() });
  expect((await agent.stop()).block).toContain("key.txt:1");
});

test("a damaged record or store, or one that cannot be written, traps no agent", async () => {
  const { repo, at } = await scene();
  const agent = converse("claude-code", at);
  await agent.prompt();
  repo.write({ "src/a.ts": FAULTY });
  const [record] = filesIn(repo.path(".git/vetdiff/agents"));
  const whole = JSON.parse(readFileSync(record, "utf8"));
  for (const text of [
    "{",
    JSON.stringify({ ...whole, setup: 1 }),
    JSON.stringify({ ...whole, rounds: null }),
  ]) {
    writeFileSync(record, text);
    expect(await agent.stop()).toMatchObject(told("no snapshot from before this turn"));
  }
  writeFileSync(record, '{ "format": 2 }');
  expect(await agent.stop()).toMatchObject(told("Upgrade vetdiff"));
  rmSync(record);

  repo.write({ ".git/vetdiff/turn/state.json": "{" });
  expect(await agent.prompt()).toMatchObject(told("snapshot --force"));
  expect(await agent.stop()).toMatchObject(told("snapshot --force"));

  // Unlike a permission, this stops root too.
  repo.write({ ".git/vetdiff": null }).write({ ".git/vetdiff": "" });
  expect(await agent.prompt()).toMatchObject(told("hook failed"));
  expect(await agent.stop()).toMatchObject(told("hook failed"));
  const cursor = converse("cursor", at);
  expect((await cursor.stop()).block).toMatch(/Tell the person.*hook failed/);
  expect((await cursor.stop()).block).toBeUndefined();
});

test("a review that is stopped is made up for by the next", async () => {
  const stop = new AbortController();
  const { repo, at } = await scene({}, (_, index) => (index === 0 ? () => stop.abort() : answer([fault()])));
  const agent = converse("codex", at);
  await agent.prompt();
  repo.write({ "src/a.ts": FAULTY });
  expect(await converse("codex", at, { signal: stop.signal }).stop()).toMatchObject(told("Stopped"));
  await agent.prompt();
  expect((await agent.stop()).block).toContain("The total is wrong");
});

test("odd input, no repository and vetdiff's own agent", async () => {
  const { model, repo, at } = await scene();
  const run = async (input, more = {}) =>
    JSON.parse((await runAgentHook({ ...at, agent: "codex", input, ...more })).stdout);
  for (const input of ["", "words", "[]", "null", "{".repeat(5_000_000), `{"a":[${"[],".repeat(200_000)}0]}`])
    expect(await run(input)).toEqual({ systemMessage: expect.stringContaining("not given a JSON object") });
  for (const payload of [
    {},
    { hook_event_name: "constructor" },
    { prompt: `"${"[".repeat(300_000)}` },
    { hook_event_name: "Stop", agent_id: "sub" },
  ])
    expect(await run(JSON.stringify(payload))).toEqual({});
  await expect(run("{}", { maxRounds: Number.NaN })).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });

  const outside = converse("codex", { ...at, cwd: repo.env.HOME });
  expect(await outside.prompt()).toEqual({ stderr: "" });
  expect(await outside.stop()).toMatchObject(told("not in a git working tree"));
  const inner = converse("codex", { ...at, env: { ...at.env, AI_REVIEW_INSIDE_AGENT: "1" } });
  repo.write({ "src/a.ts": FAULTY });
  expect([await inner.prompt(), await inner.stop()]).toEqual([{ stderr: "" }, { stderr: "" }]);
  expect([repo.exists(".git/vetdiff"), model.requests]).toEqual([false, []]);
});
