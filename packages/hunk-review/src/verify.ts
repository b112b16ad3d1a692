import { type Changes, type SnapshotStore, throwIfAborted, type Verification } from "@vetdiff/core";
import { type ProcessOptions, runProcess } from "@vetdiff/system";
import { withTurnLock } from "./lock.js";
import type { TurnPorts } from "./ports.js";
import { readList, writeRecord } from "./store/records.js";

export type VerifyOptions = Pick<ProcessOptions, "command" | "cwd" | "env" | "onOutput">;

const RECORD = "verifications.json";
const MAX_KEPT = 20;
const MAX_KEPT_OUTPUT = 64 * 1024;
const MAX_UNREDACTED_OUTPUT = 256 * 1024;

/** Runs a command, and records its output and exit code against the tree that it started on. */
export async function verify(ports: TurnPorts, options: VerifyOptions): Promise<Verification> {
  const { store, redact, signal, onProgress } = ports;
  const line = typeof options.command === "string" ? options.command : options.command.map(quoted).join(" ");

  const created_at = new Date().toISOString();
  const { tree } = await withTurnLock(ports, ({ state }) =>
    store.capture({ keep: state?.baseline, onProgress }),
  );
  // The lock is not held meanwhile: the command may be slow, or run vetdiff itself.
  let output = "";
  const onOutput: VerifyOptions["onOutput"] = (text, stream) => {
    output = (output + text).slice(-MAX_UNREDACTED_OUTPUT);
    return options.onOutput?.(text, stream);
  };
  const { command, cwd, env } = options;
  const { exitCode, startError } = await runProcess({ command, cwd, env, signal, onOutput });
  if (startError) onOutput(`${[command].flat()[0]} could not be started: ${startError.message}\n`, "stderr");
  throwIfAborted(signal);
  const verification: Verification = {
    command: await redact(line, ""),
    exit_code: exitCode,
    // Cut after redacting, so that no secret is cut out of its shape.
    output: (await redact(output, "")).slice(-MAX_KEPT_OUTPUT),
    tree,
    created_at,
  };
  await withTurnLock(ports, async () => {
    const earlier = await readList<Verification>(store, RECORD, "verifications");
    const verifications = [...earlier, verification].slice(-MAX_KEPT);
    await writeRecord(store, RECORD, { verifications });
  });
  return verification;
}

/** The latest run on this very tree, or else the latest of all. */
export async function latestVerification(
  store: SnapshotStore,
  tree: string,
): Promise<Changes["verification"]> {
  const all = await readList<Verification>(store, RECORD, "verifications");
  const latest = all.findLast((run) => run.tree === tree) ?? all.at(-1);
  if (!latest) return null;
  const { output: _, ...summary } = latest;
  return { ...summary, current: latest.tree === tree };
}

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : JSON.stringify(word);
}
