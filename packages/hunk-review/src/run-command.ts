import { spawn } from "node:child_process";

export interface Command {
  /** A string is run by the shell, and a list as a program with its arguments. */
  command: string | readonly string[];
  cwd: string;
  env: Record<string, string | undefined>;
  signal?: AbortSignal;
  /** Until a promise that it returns has settled, no more of that stream is read. */
  onOutput?(text: string, stream: "stdout" | "stderr"): unknown;
}

const MAX_HELD_OUTPUT = 256 * 1024;
// More than a pipe holds. After the command has ended, this much is read however slow the reader is.
const MAX_LEFT_IN_PIPES = 4 * 1024 ** 2;
// A server that the command left running may hold its output open for ever.
const LINGER_MS = 1000;
// Short, since a stopped process has little time left in which to take a patch back.
const KILL_AFTER_MS = 400;

/** Runs a command with no input. The exit code is null if it could not start or a signal ended it. */
export function runCommand({
  command,
  cwd,
  env,
  signal,
  onOutput,
}: Command): Promise<{ exitCode: number | null; output: string }> {
  const [program = "", ...args] = typeof command === "string" ? [command] : command;
  const grouped = process.platform !== "win32";
  const child = spawn(program, args, {
    cwd,
    env,
    shell: typeof command === "string",
    detached: grouped,
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  let unpaced = 0;
  const collect = (stream: "stdout" | "stderr") => (text: string) => {
    output = (output + text).slice(-MAX_HELD_OUTPUT);
    const taken = onOutput?.(text, stream);
    unpaced -= text.length;
    if (!(taken instanceof Promise)) return;
    if (unpaced < 0) child[stream].pause();
    const resume = () => child[stream].resume();
    taken.then(resume, resume);
  };
  child.stdout.setEncoding("utf8").on("data", collect("stdout"));
  child.stderr.setEncoding("utf8").on("data", collect("stderr"));
  const send = (name: NodeJS.Signals): void => {
    try {
      // The whole group, since a shell does not pass the signal on.
      if (child.pid !== undefined) process.kill(grouped ? -child.pid : child.pid, name);
    } catch {
      // It has ended already.
    }
  };
  let kill: NodeJS.Timeout | undefined;
  const stop = (): void => {
    send("SIGTERM");
    kill = setTimeout(send, KILL_AFTER_MS, "SIGKILL");
  };
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);

  return new Promise((resolve) => {
    let linger: NodeJS.Timeout | undefined;
    const finish = (exitCode: number | null): void => {
      clearTimeout(linger);
      clearTimeout(kill);
      signal?.removeEventListener("abort", stop);
      child.stdout.destroy();
      child.stderr.destroy();
      resolve({ exitCode, output });
    };
    child.on("error", (error) => {
      collect("stderr")(`${program} could not be started: ${error.message}\n`);
      finish(null);
    });
    child.on("exit", (code) => {
      unpaced = MAX_LEFT_IN_PIPES;
      child.stdout.resume();
      child.stderr.resume();
      linger = setTimeout(finish, LINGER_MS, code);
    });
    child.on("close", finish);
  });
}
