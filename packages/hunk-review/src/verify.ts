import type { Changes, SnapshotStore, Verification } from "@vetdiff/core";
import { throwIfAborted } from "@vetdiff/core";
import type { TurnPorts } from "./ports.js";
import { type Command, runCommand } from "./run-command.js";
import { inSession } from "./session.js";
import { readRecord, writeRecord } from "./store/records.js";

export type VerifyOptions = Omit<Command, "signal">;

const RECORD = "verifications.json";
const MAX_KEPT = 20;
const MAX_KEPT_OUTPUT = 64 * 1024;

/** Runs a command, and records its output and exit code against the tree that it started on. */
export async function verify(ports: TurnPorts, options: VerifyOptions): Promise<Verification> {
  const { store, redact, signal, onProgress } = ports;
  const line = typeof options.command === "string" ? options.command : options.command.map(quoted).join(" ");

  const created_at = new Date().toISOString();
  const { tree } = await inSession(ports, ({ state }) =>
    store.capture({ keep: state?.baseline, onProgress }),
  );
  // The lock is not held meanwhile: the command may be slow, or run vetdiff itself.
  const { exitCode, output } = await runCommand({ ...options, signal });
  throwIfAborted(signal);
  const verification: Verification = {
    command: await redact(line, ""),
    exit_code: exitCode,
    // Cut after redacting, so that no secret is cut out of its shape.
    output: (await redact(output, "")).slice(-MAX_KEPT_OUTPUT),
    tree,
    created_at,
  };
  await inSession(ports, async () => {
    const verifications = [...(await readVerifications(store)), verification].slice(-MAX_KEPT);
    await writeRecord(store, RECORD, { verifications });
  });
  return verification;
}

/** The latest run on this very tree, or else the latest of all. */
export async function latestVerification(
  store: SnapshotStore,
  tree: string,
): Promise<Changes["verification"]> {
  const all = await readVerifications(store);
  const latest = all.findLast((run) => run.tree === tree) ?? all.at(-1);
  if (!latest) return null;
  const { output: _, ...summary } = latest;
  return { ...summary, current: latest.tree === tree };
}

async function readVerifications(store: SnapshotStore): Promise<Verification[]> {
  // A damaged record only means that nothing is known to have passed.
  const record = await readRecord<{ verifications: Verification[] }>(store, RECORD, ["verifications"]).catch(
    () => null,
  );
  return record?.verifications ?? [];
}

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : JSON.stringify(word);
}
