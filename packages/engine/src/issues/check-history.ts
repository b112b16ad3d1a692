import { type Change, type FileDiff, numberLines, throwIfAborted, toVetdiffError } from "@vetdiff/core";
import { groupBy, splitLines } from "@vetdiff/utils";
import { type Selection, selectFiles } from "../change/select.js";
import { openSession, type Session } from "../session.js";
import type { Draft } from "./build.js";
import { inCommit, inMessage } from "./history-wording.js";

type History = NonNullable<Change["history"]>;
type CheckFiles = (session: Session, selection: Selection) => Promise<Draft[]>;

/** The checks whose findings a later commit cannot fix. */
const LEAK_CHECKS = ["secret", "sensitive-file"];
/** Stands in the coverage for commits that could not be read. */
const UNREAD = "commit history";

/**
 * Finds the secrets that a change publishes although its diff does not show them: those in the messages of its
 * commits and tags, and those that one commit adds and a later one removes. `reported` are the diff's own issues.
 */
export async function checkHistory(
  session: Session,
  reported: readonly Draft[],
  checkFiles: CheckFiles,
): Promise<Draft[]> {
  const { job, signal, coverage, redactor } = session;
  const { history } = job.change;
  const checks = job.checks.filter(({ id }) => LEAK_CHECKS.includes(id));
  if (!history || checks.length === 0) return [];

  const inDiff = new Set(reported.map((draft) => identityOf(draft, job.change)));
  // Each part of the history is checked as a change of its own, by the same rules.
  const check = async (change: Change): Promise<Draft[]> => {
    throwIfAborted(signal);
    // The limit on a diff's size bounds what a model is sent, and no model reads this.
    const limits = { ...job.limits, maxDiffBytes: Number.MAX_SAFE_INTEGER };
    const part = await openSession({ ...job, change, checks, limits, onEvent: undefined });
    const drafts = await checkFiles(part, await selectFiles(part));
    if (part.coverage.error) throw part.coverage.error;
    return part.redactor.known(drafts.filter((draft) => !inDiff.has(identityOf(draft, change))));
  };

  const seen = new Set(reported.map(({ fingerprint }) => fingerprint));
  const found: Draft[] = [];
  try {
    for (const drafts of [inMessages(session, history, check), inCommits(session, history, check)]) {
      for await (const draft of drafts) {
        if (!seen.has(draft.fingerprint)) found.push(draft);
        seen.add(draft.fingerprint);
      }
    }
  } catch (cause) {
    throwIfAborted(signal);
    const error = toVetdiffError(cause);
    error.message = await redactor.scan(error.message, "");
    coverage.fail([UNREAD], "not checked for secrets", error);
  }
  return found;
}

/** Stays the same when the file is renamed. It uses the unredacted lines, since two secrets may be quoted alike. */
function identityOf({ severity, file, line_start, line_end, fingerprint }: Draft, { files }: Change): string {
  const lines = files.find(({ path }) => path === file)?.hunks.flatMap(numberLines) ?? [];
  const own = lines.filter(
    ({ new: at }) => at && line_start && at >= line_start && at <= (line_end ?? line_start),
  );
  return own.length > 0 ? [severity, ...own.map(({ text }) => text)].join("\n") : fingerprint;
}

async function* inMessages(
  { job, redactor }: Session,
  history: History,
  check: (change: Change) => Promise<Draft[]>,
): AsyncGenerator<Draft> {
  for (const message of await history.messages()) {
    const path = `${message.of} message`;
    if ((await job.scanSecrets(message.text, path)).length === 0) continue;
    const name = await redactor.scan(message.name, "");
    const drafts = await check({ ...job.change, files: [newFile(path, message.text)], trees: null });
    yield* drafts.map((draft) => inMessage(draft, { of: message.of, name }));
  }
}

async function* inCommits(
  { job }: Session,
  history: History,
  check: (change: Change) => Promise<Draft[]>,
): AsyncGenerator<Draft> {
  for (const [commit, additions] of groupBy(await history.additions(), (added) => added.commit)) {
    // Diffing a commit takes several processes, so only the files that may hold a secret are diffed.
    const paths: string[] = [];
    for (const { path, text } of additions)
      if (text === null || (await job.scanSecrets(text, path)).length > 0) paths.push(path);
    if (paths.length === 0) continue;

    const parent = additions[0]?.parent ?? null;
    let drafts = await check(await history.compare(parent, commit, paths));
    const keepIfNewIn = async (old: string | null, only?: string[]) => {
      if (drafts.length === 0) return;
      const again = await check(await history.compare(old, commit, only));
      drafts = drafts.filter(({ fingerprint }) => again.some((other) => other.fingerprint === fingerprint));
    };
    // The whole commit may show that the secret only moved here from another file.
    await keepIfNewIn(parent);
    // A revert or a merge may bring back a secret that was there before the change began.
    for (const start of await history.startingPoints()) if (start !== parent) await keepIfNewIn(start, paths);
    yield* drafts.map((draft) => inCommit(draft, commit));
  }
}

function newFile(path: string, text: string): FileDiff {
  const lines = splitLines(text).map((line) => ({ kind: "added" as const, text: line }));
  return {
    path,
    oldPath: path,
    status: "added",
    oldMode: null,
    newMode: null,
    oldBlob: null,
    newBlob: null,
    binary: false,
    hunks: [{ oldStart: 0, oldLines: 0, newStart: 1, newLines: lines.length, lines }],
  };
}
