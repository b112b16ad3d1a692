import { spawn } from "node:child_process";
import { once } from "node:events";
import { VetdiffError } from "@vetdiff/core";

// A hook's variables point git at the push's own objects, which vanish when it ends.
const OF_THE_PUSH =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|PUSH_\w+)$/;

type Env = Record<string, string | undefined>;

export function withoutPush(env: Env): Env {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !OF_THE_PUSH.test(name)));
}

/** Returns the worker's process id. It shares no stream with the hook, or git would hold the push open for it. */
export async function startWorker(dir: string, program: readonly string[], env: Env): Promise<number> {
  const [command = "", ...args] = program;
  const options = {
    cwd: dir,
    env: withoutPush(env),
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  } as const;
  const child = spawn(command, [...args, "worker", "--job", dir], options);
  await once(child, "spawn").catch((cause) => {
    const hint = "Give `program` the command that runs vetdiff.";
    throw new VetdiffError("JOB_FAILED", `A worker could not be started with ${command}.`, { hint, cause });
  });
  child.unref();
  return child.pid ?? 0;
}
