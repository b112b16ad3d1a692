import {
  type Check,
  type CheckFinding,
  type CheckInput,
  type FileDiff,
  isVetdiffError,
  throwIfAborted,
  VetdiffError,
} from "@vetdiff/core";
import { withDistinctFingerprints } from "../anchor/fingerprint.js";
import { placeOf } from "../anchor/source.js";
import type { Selection } from "../change/select.js";
import type { Session } from "../session.js";
import { type Draft, issueAt, issueOnFile } from "./build.js";
import { checkHistory } from "./check-history.js";

/** Runs every check on the change's files, and searches its commits for secrets. */
export async function runChecks(session: Session, selection: Selection): Promise<Draft[]> {
  const inDiff = await checkFiles(session, selection);
  return [...inDiff, ...(await checkHistory(session, inDiff, checkFiles))];
}

/** A check that throws fails the files that it was given, and the others go on. */
async function checkFiles(session: Session, selection: Selection): Promise<Draft[]> {
  const { job, reader, coverage, signal } = session;
  const byPath = new Map([...job.change.files, ...selection.excluded].map((file) => [file.path, file]));
  const input: CheckInput = {
    ...selection,
    trees: job.change.trees,
    signal,
    text: reader.text,
    limited: (file, reason) => coverage.limit(file.path, reason),
  };
  const results = job.checks.map(async (check) => {
    try {
      const findings = await check.run(input);
      return await Promise.all(
        findings.map((finding) => toDraft(session, check, finding, byPath.get(finding.file))),
      );
    } catch (cause) {
      throwIfAborted(signal);
      const message = await session.redactor.scan(cause instanceof Error ? cause.message : String(cause), "");
      const hint = isVetdiffError(cause) ? cause.hint : `Mend the check "${check.id}", or run without it.`;
      const given = selection.files.length > 0 ? selection.files : selection.excluded;
      const paths = given.map((file) => file.path);
      coverage.fail(paths, `check ${check.id}`, new VetdiffError("CHECK_FAILED", message, { hint, cause }));
      return [];
    }
  });
  return withDistinctFingerprints((await Promise.all(results)).flat());
}

async function toDraft(
  { reader, redactor }: Session,
  check: Check,
  finding: CheckFinding,
  file: FileDiff | undefined,
): Promise<Draft> {
  if (!file) throw new Error(`It reported on "${finding.file}", which is not in the change.`);
  const side = finding.side ?? (file.status === "deleted" ? "old" : "new");
  // Read first, so that the file's secrets are known when the finding's words are redacted.
  const source = await reader.source(file, side);
  const statement = {
    severity: finding.severity ?? check.severity,
    category: check.category,
    title: await redactor.scan(finding.title, ""),
    rationale: await redactor.scan(finding.rationale, ""),
    recommendation: await redactor.scan(finding.recommendation, ""),
    confidence: 1,
    origin: "check" as const,
    source: check.id,
  };
  const place = finding.line === undefined ? null : placeOf(source, finding.line, finding.endLine);
  const { replacement = null } = finding;
  // A fix that restores old code may hold a secret, and would be wrong without it.
  const isSafe = replacement !== null && (await redactor.scan(replacement, file.path)) === replacement;
  return place
    ? issueAt(statement, file, place, isSafe ? replacement : null)
    : issueOnFile(statement, file.path, side);
}
