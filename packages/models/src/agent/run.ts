import { type ChildProcess, spawn } from "node:child_process";

export const MAX_OUTPUT_BYTES = 16 * 1024 ** 2;
const MAX_STDERR_LENGTH = 64 * 1024;
/** How long a process that left the group may keep the pipes open after the agent has ended. */
const DRAIN_MS = 2000;

interface RunOptions {
  program: string;
  /** Without these, `program` is a command line for the shell. */
  args: string[] | undefined;
  input: string;
  cwd: string;
  env: Record<string, string | undefined>;
  timeoutMs: number;
  signal: AbortSignal;
}

export interface Run {
  /** The exit code, or the signal that ended it. Null when it never started. */
  status: number | string | null;
  stdout: string;
  /** Only the end of it. */
  stderr: string;
  stopped?: "timeout" | "overflow" | "aborted";
  startError?: unknown;
}

/** Runs a program in a process group of its own, and leaves nothing of that group running. */
export function run({ program, args, input, cwd, env, timeoutMs, signal }: RunOptions): Promise<Run> {
  return new Promise((resolve) => {
    const result: Run = { status: null, stdout: "", stderr: "" };
    const detached = process.platform !== "win32";
    const child = spawn(program, args ?? [], { cwd, env, detached, shell: !args, windowsHide: true });
    let exited = false;
    const stop = (reason: Run["stopped"]) => {
      result.stopped ??= reason;
      if (!exited) killGroup(child);
    };
    const abort = () => stop("aborted");
    signal.addEventListener("abort", abort);
    let timer = setTimeout(stop, timeoutMs, "timeout");
    const finish = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
      for (const pipe of child.stdio) pipe?.destroy();
      resolve(result);
    };
    child.on("close", finish).on("error", (error) => {
      result.startError = error;
      finish();
    });
    child.on("exit", (code, killedBy) => {
      exited = true;
      result.status = code ?? killedBy;
      killGroup(child);
      clearTimeout(timer);
      timer = setTimeout(finish, DRAIN_MS);
    });
    if (child.pid === undefined) return;

    let size = 0;
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      size += Buffer.byteLength(text);
      if (size > MAX_OUTPUT_BYTES) stop("overflow");
      else result.stdout += text;
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      result.stderr = (result.stderr + text).slice(-MAX_STDERR_LENGTH);
    });
    // A program that fails at once never reads its prompt. Its exit code says more than the broken pipe.
    child.stdin.on("error", () => {}).end(input);
  });
}

function killGroup(child: ChildProcess): void {
  if (child.pid === undefined) return;
  try {
    process.kill(-child.pid, "SIGKILL");
  } catch {
    // The group is gone, or this system has none.
    child.kill("SIGKILL");
  }
}
