import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { changes } from "@vetdiff/sdk";
import { answer, createRepo, modelIssue, onCleanUp, startModel } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { BIN } from "./run-cli.js";

const FAULT = modelIssue({ title: "Divides by three", file: "half.js", quote: "half = n / 3;" });

async function createScene(script) {
  const repo = createRepo({ "half.js": "half = n / 2;\n" }).stage({ "half.js": "half = n / 3;\n" });
  return { repo, env: { ...repo.env, ...(await startModel(script)).env } };
}

function start(args, env, cwd) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env });
  onCleanUp(() => child.kill("SIGKILL"));
  const firstLine = once(createInterface(child.stdout), "line").then(([line]) => line);
  const ended = Promise.all([once(child, "exit"), text(child.stderr)]).then(([[code], stderr]) => ({
    code,
    stderr,
  }));
  return { child, firstLine, ended };
}

test("`vetdiff serve` prints its address, and a signal cancels its reviews and gives exit 0", async () => {
  const neverAnswer = () => new Promise(() => {});
  const { repo, env } = await createScene(neverAnswer);
  const plain = start(["serve"], env, repo.dir);
  const chosen = { ...env, AI_REVIEW_SERVE_TOKEN: "chosen" };
  const json = start(["serve", "--repo", repo.dir, "--port", "0", "--format", "json"], chosen, repo.env.HOME);
  expect(await plain.firstLine).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}$/);
  const { url, token } = JSON.parse(await json.firstLine);
  expect(token).toBe("chosen");

  const headers = { authorization: `Bearer ${token}` };
  const { id } = await (await fetch(`${url}/api/reviews`, { method: "POST", headers })).json();
  const stream = await fetch(`${url}/api/reviews/${id}/events`, { headers });
  plain.child.kill("SIGINT");
  json.child.kill("SIGTERM");
  const lastEvent = (await stream.text()).match(/(?<=^data: ).*/gm).at(-1);
  expect(JSON.parse(lastEvent).error.code).toBe("ABORTED");
  for (const { ended } of [plain, json]) expect(await ended).toEqual({ code: 0, stderr: "" });
});

test("`vetdiff mcp` serves the SDK's client, with only messages on stdout, and ends with exit 0", async () => {
  const { repo, env } = await createScene(() => answer([FAULT]));
  // A turn that a stop hook has ended, with a hunk pending. The fault is outside it, and must still be read.
  for (const hook_event_name of ["UserPromptSubmit", "Stop"]) {
    const hook = start(["hook", "run", "claude-code"], repo.env, repo.dir);
    hook.child.stdin.end(JSON.stringify({ session_id: "test", hook_event_name, prompt: "Take notes." }));
    await hook.ended;
    repo.write({ "notes.txt": "A note.\n" });
  }
  expect(await changes({ cwd: repo.dir, env, endTurn: false })).toMatchObject({
    turn: { ended: true, agent: "claude-code" },
    files: [{ path: "notes.txt" }],
  });
  const client = new Client({ name: "test", version: "1" });
  const faults = [];
  client.onerror = (error) => faults.push(error);
  onCleanUp(() => client.close());
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd: repo.dir, env }),
  );
  expect((await client.listTools()).tools).toHaveLength(4);
  expect((await client.callTool({ name: "review_change", arguments: {} })).structuredContent).toMatchObject({
    verdict: "fail",
    issues: [{ title: "Divides by three" }],
  });
  expect(faults).toEqual([]);

  const both = [start(["mcp"], env, repo.dir), start(["mcp"], env, repo.dir)];
  for (const { child } of both) child.stdin.write('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
  for (const { firstLine } of both) expect(JSON.parse(await firstLine)).toMatchObject({ id: 1, result: {} });
  both[0].child.stdin.end();
  both[1].child.kill("SIGTERM");
  for (const { ended } of both) expect(await ended).toEqual({ code: 0, stderr: "" });
});
