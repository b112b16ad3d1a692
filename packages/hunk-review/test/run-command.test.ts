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

test("a command waits for a slow reader, and its last output outlives it", async () => {
  const printing = (script: string) => ({ ...command, command: [process.execPath, "-e", script] });
  let [held, most, total] = [0, 0, 0];
  await runCommand({
    ...printing("process.stdout.write('x'.repeat(8e6))"),
    async onOutput({ length }) {
      total += length;
      held += length;
      most = Math.max(most, held);
      await new Promise((resolve) => setTimeout(resolve, 3));
      held -= length;
    },
  });
  expect(total).toBe(8e6);
  expect(most).toBeLessThan(1e6);

  const twice = printing("console.log('one'); setTimeout(() => console.log('two'), 50)");
  const result = await runCommand({ ...twice, onOutput: () => new Promise(() => {}) });
  expect(result).toEqual({ exitCode: 0, output: "one\ntwo\n" });
});
