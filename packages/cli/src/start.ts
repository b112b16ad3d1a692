import { fileURLToPath } from "node:url";
import { faultAnswer, isAgentHook } from "./agent-guard.js";
import { main } from "./main.js";

const SIGNAL_EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };
// Work stops at once. This only bounds the tidying up, such as taking back a patch that was being verified.
const CLEAN_UP_MS = 5000;

// Windows would look for a program in the repository under review before it looks on PATH.
if (process.platform === "win32") process.env.NoDefaultCurrentDirectoryInExePath = "1";

const args = process.argv.slice(2);
const stop = new AbortController();
let interrupted: number | undefined;
let graceMs: number | undefined;
for (const [signal, code] of Object.entries(SIGNAL_EXIT_CODES)) {
  process.on(signal, () => {
    if (interrupted) process.exit(interrupted);
    interrupted = code;
    stop.abort();
    setTimeout(() => process.exit(code), graceMs ?? CLEAN_UP_MS).unref();
  });
}

// A reader such as `head` may leave early, which changes no verdict. Any other lost output is an error.
let outputLost = false;
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  outputLost ||= error.code !== "EPIPE";
  if (outputLost) process.exitCode = 2;
});
process.stderr.on("error", () => {});

// Node's own exit code for a crash is 1, which here would mean "the review failed".
let crash: string | undefined;
process.on("uncaughtException", (error) => {
  crash = `vetdiff stopped on a fault of its own: ${process.env.AI_REVIEW_DEBUG ? error.stack : error}`;
  process.stderr.write(`${crash}\n`);
  process.exit(2);
});

// An agent's hook must print one answer and exit with 0, or it may block the agent. `main` answers if it returns.
let answered = false;
if (isAgentHook(args)) {
  process.on("exit", () => {
    if (!answered) process.stdout.write(faultAnswer(crash ?? "It was stopped before the end.").stdout);
    process.exitCode = 0;
  });
}

process.exitCode = 2;
main(args, {
  cwd: ".",
  env: process.env,
  program: [process.execPath, fileURLToPath(new URL("bin.js", import.meta.url))],
  stdin: () => process.stdin,
  stdout: process.stdout,
  stderr: process.stderr,
  signal: stop.signal,
  expectSignal(ms) {
    graceMs = ms;
  },
}).then((code) => {
  answered = true;
  process.exitCode = (graceMs ? undefined : interrupted) ?? (outputLost ? 2 : code);
});
