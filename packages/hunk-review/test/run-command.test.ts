import { expect, test } from "vitest";
import { runCommand } from "../src/run-command.js";

const STUBBORN = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000); console.log('ready')";
const command = { command: [process.execPath, "-e", STUBBORN], cwd: ".", env: {} };

test("a stopped command that ignores the request to end is killed", async () => {
  const stop = new AbortController();
  const result = await runCommand({ ...command, signal: stop.signal, onOutput: () => stop.abort() });
  expect(result).toEqual({ exitCode: null, output: "ready\n" });
});

test("a command is stopped even if the signal came before it started", async () => {
  expect((await runCommand({ ...command, signal: AbortSignal.abort() })).exitCode).toBeNull();
});
