import { type Change, type FileDiff, numberAll, throwIfAborted, toVetdiffError } from "@vetdiff/core";
import { groupBy, splitLines } from "@vetdiff/utils";
import { plainDiff } from "../change/plain-diff.js";
import { selectFiles } from "../change/select.js";
import { firstError } from "../coverage.js";
import type { Draft } from "../issues/build.js";
import type { OpenJob } from "../job.js";
import { openJob } from "../open-job.js";
import { inCommit, inMessage } from "./history-wording.js";
import { type CheckResult, runChecks } from "./run-checks.js";
import { createSourceInput } from "./source-input.js";

type History = NonNullable<Change["history"]>;
type CheckChange = (change: Change) => Promise<Draft[]>;

/** The checks whose findings a later commit cannot fix. */
const LEAK_CHECKS = ["secret", "sensitive-file"];
/** The name under which the coverage lists commits that could not be read. */
const UNREAD = "commit history";

/**
 * Finds the secrets that a change publishes although its diff does not show them: those in the messages of its
 * commits and tags, and those that one commit adds and a later one removes. `reported` are the diff's own issues.
 */
export async function checkHistory(job: OpenJob, reported: readonly Draft[]): Promise<CheckResult> {
  const { history } = job.change;
  const checks = job.checks.filter(({ id }) => LEAK_CHECKS.includes(id));
  if (!history || checks.length === 0) return { issues: [], coverage: [] };

  const inDiff = new Set(reported.map((draft) => identityOf(draft, job.change)));
  // Each part of the history is checked as a change of its own, by the same rules.
  const check: CheckChange = async (change) => {
    throwIfAborted(job.signal);
    // The limit on a diff's size bounds what a model is sent, and no model reads this.
    const limits = { ...job.limits, maxDiffBytes: Number.MAX_SAFE_INTEGER };
    const part = await openJob({ ...job, change, limits });
    const selection = await selectFiles(part);
    const { issues, coverage } = await runChecks(checks, createSourceInput(part, selection));
    const error = firstError([...selection.coverage, ...coverage]);
    if (error) throw error;
    return part.redactor.known(issues.filter((draft) => !inDiff.has(identityOf(draft, change))));
  };

  const seen = new Set(reported.map(({ fingerprint }) => fingerprint));
  const issues: Draft[] = [];
  try {
    for (const drafts of [inMessages(job, history, check), inCommits(job, history, check)]) {
      for await (const draft of drafts) {
        if (!seen.has(draft.fingerprint)) issues.push(draft);
        seen.add(draft.fingerprint);
      }
    }
  } catch (cause) {
    throwIfAborted(job.signal);
    const error = toVetdiffError(cause);
    error.message = await job.redactor.scan(error.message);
    const step = "not checked for secrets";
    return { issues, coverage: [{ status: "failed", files: [UNREAD], step, error }] };
  }
  return { issues, coverage: [] };
}

/** Stays the same when the file is renamed. It uses the unredacted lines, since two secrets may be quoted alike. */
function identityOf({ severity, file, line_start, line_end, fingerprint }: Draft, { files }: Change): string {
  const lines = numberAll(files.find(({ path }) => path === file) ?? { hunks: [] });
  const own = lines.filter(
    ({ new: at }) => at && line_start && at >= line_start && at <= (line_end ?? line_start),
  );
  return own.length > 0 ? [severity, ...own.map(({ text }) => text)].join("\n") : fingerprint;
}

async function* inMessages(job: OpenJob, history: History, check: CheckChange): AsyncGenerator<Draft> {
  for (const message of await history.messages()) {
    const path = `${message.of} message`;
    if ((await job.scanSecrets(message.text, path)).length === 0) continue;
    const name = await job.redactor.scan(message.name);
    const drafts = await check({ ...job.change, files: [newFile(path, message.text)], trees: null });
    yield* drafts.map((draft) => inMessage(draft, { of: message.of, name }));
  }
}

async function* inCommits(job: OpenJob, history: History, check: CheckChange): AsyncGenerator<Draft> {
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
  return plainDiff(path, "added", [{ oldStart: 0, oldLines: 0, newStart: 1, newLines: lines.length, lines }]);
}
