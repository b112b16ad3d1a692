import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { runProcess } from "../src/index.js";

const STUBBORN = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000); console.log('ready')";
const command = { command: [process.execPath, "-e", STUBBORN], cwd: ".", env: {}, maxStdoutBytes: 1e7 };
const printing = (script: string) => ({ ...command, command: [process.execPath, "-e", script] });

test("a stopped command that ignores the request to end is killed", async () => {
  const stop = new AbortController();
  const result = await runProcess({ ...command, signal: stop.signal, onOutput: () => stop.abort() });
  expect(result).toEqual({
    exitCode: null,
    signal: "SIGKILL",
    stdout: "ready\n",
    stderr: "",
    stopped: "aborted",
  });
});

test("a command is stopped even if the signal came before it started", async () => {
  expect((await runProcess({ ...command, signal: AbortSignal.abort() })).exitCode).toBeNull();
});

test("a command waits for a slow reader, and its last output outlives it", async () => {
  let [held, most, total] = [0, 0, 0];
  await runProcess({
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
  const result = await runProcess({ ...twice, onOutput: () => new Promise(() => {}) });
  expect(result).toEqual({ exitCode: 0, stdout: "one\ntwo\n", stderr: "" });
});

test("a command gets its input, and only the variables that it is given", async () => {
  const echo = printing(
    "console.error(process.env.GIVEN, process.env.PATH); process.stdin.pipe(process.stdout)",
  );
  const result = await runProcess({ ...echo, env: { GIVEN: "yes" }, input: "é\n" });
  expect(result).toEqual({ exitCode: 0, stdout: "é\n", stderr: "yes undefined\n" });
});

test("a command that exits without reading its input keeps its exit code", async () => {
  const result = await runProcess({ ...command, command: "exit 3", input: "x".repeat(4e6) });
  expect(result).toEqual({ exitCode: 3, stdout: "", stderr: "" });
});

test("a program that is missing is reported", async () => {
  const result = await runProcess({ ...command, command: ["vetdiff-no-such-program"], input: "x" });
  expect(result).toMatchObject({ exitCode: null, startError: { code: "ENOENT" } });
});

test.each([
  ["timeout", { timeoutMs: 1 }],
  ["overflow", { maxStdoutBytes: 3 }],
])("a command is stopped on %s", async (stopped, limit) => {
  expect(await runProcess({ ...command, ...limit })).toMatchObject({ exitCode: null, stopped });
});

test.each([true, false])(
  "killLeftovers: %s decides whether a child outlives the command",
  async (killLeftovers) => {
    const server = createServer();
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const { port } = server.address() as AddressInfo;
    const child = `const s = require("net").connect(${port}, "127.0.0.1", () => process.send(1)); s.pipe(s)`;
    const parent = `require("child_process")
    .spawn(process.execPath, ["-e", ${JSON.stringify(child)}], { stdio: [0, 1, 2, "ipc"] })
    .on("message", () => process.exit(0))`;
    const [[socket], result] = await Promise.all([
      once(server, "connection"),
      runProcess({ ...printing(parent), killLeftovers }),
    ]);
    const echoed: Buffer[] = await socket
      .end("alive")
      .toArray()
      .catch(() => []);
    expect([result.exitCode, echoed.join("")]).toEqual([0, killLeftovers ? "" : "alive"]);
  },
);
