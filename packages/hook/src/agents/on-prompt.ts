import { throwIfAborted, toVetdiffError } from "@vetdiff/core/internal";
import { takeSnapshot } from "@vetdiff/hunk-review";
import { readSetup } from "@vetdiff/sdk/internal";
import type { Answer } from "./protocols.js";
import { newRecord, readRecord, writeRecord } from "./record.js";
import { readRejections } from "./rejections.js";
import { describe, type Visit } from "./visit.js";

/** Opens a turn, records what it will be judged by, and passes on what the person has rejected. */
export async function onPrompt(visit: Visit): Promise<Answer> {
  const { agent, event, workspace, ports, options, path } = visit;
  const earlier = readRecord(path);
  const isAutomatic = earlier !== null && (event.continued || event.prompt.includes(earlier.token));
  if (isAutomatic && !earlier.settled) return {};

  const problems: string[] = [];
  const orNull = <T>(work: Promise<T>, what: string): Promise<T | null> =>
    work.catch((cause: unknown) => {
      problems.push(`vetdiff could not ${what}: ${describe(toVetdiffError(cause))}`);
      return null;
    });
  const fresh = newRecord(ports.store.root);
  const { news, all: told } = await readRejections(ports, earlier?.told ?? []);
  const [tree, source] = await Promise.all([
    orNull(openTurn(visit, earlier?.settled === false ? earlier.tree : null), "take its snapshot"),
    isAutomatic ? earlier : orNull(readSetup(workspace.project, options), "read its settings"),
  ]);
  throwIfAborted(options.signal);
  await writeRecord(path, {
    // A timer or a background task can wake the agent too. Only the person renews its rules and its rounds.
    ...(isAutomatic ? earlier : fresh),
    tree,
    since: earlier?.settled === false && earlier.tree === tree ? earlier.since : fresh.since,
    setup: source?.setup ?? null,
    settled: false,
    told,
    undelivered: agent === "cursor" ? news : undefined,
  });
  return { context: news, message: problems.join(" ") || undefined };
}

/** Cursor documents no way to add to a prompt, so the rejections also go with the first tool result after it. */
export async function onTool(path: string): Promise<Answer> {
  const record = readRecord(path);
  if (!record?.undelivered) return {};
  await writeRecord(path, { ...record, undelivered: undefined });
  return { context: record.undelivered };
}

/** The tree that the review starts from. After an interrupted turn it is that turn's, while any of it is undecided. */
async function openTurn({ agent, ports, path }: Visit, unreviewed: string | null): Promise<string | null> {
  const take = (tree: string | null) => takeSnapshot(ports, { by: { agent }, pin: { name: path, tree } });
  const snapshot = await take(unreviewed);
  return (unreviewed && snapshot.pending.length === 0 ? await take(null) : snapshot).tree ?? null;
}
