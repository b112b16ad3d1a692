import { type FileDiff, isAtLeast, type SuppressedIssue } from "@vetdiff/core";
import { promptPath, unescapeTags } from "@vetdiff/lenses";
import { type Anchor, anchorQuote } from "../anchor/anchor.js";
import { fitReplacement } from "../anchor/fix.js";
import { linesAt, type Place, placeOf } from "../anchor/source.js";
import type { Finding } from "../model/answer.js";
import type { Session } from "../session.js";
import { type Draft, issueAt, issueOnFile, type Statement } from "./build.js";
import { isEvidence, stillParses } from "./second-look.js";

export type SuppressedDraft = Omit<SuppressedIssue, "id">;

/** Finds the code that a model's finding is about, or suppresses it when there is none. */
export async function placeFinding(
  session: Session,
  finding: Finding,
  lens: string,
): Promise<Draft | SuppressedDraft> {
  const { draft, place } = await locate(session, finding, lens);
  const { refutation } = finding;
  if (!refutation || "reason" in draft) return draft;
  const file = await findFile(session, refutation.file);
  const cited =
    file && (await search(session, { quote: refutation.quote, side: "new", line_start: null }, [file]));
  if (
    !cited ||
    !(await isEvidence(
      session,
      cited.file,
      cited.anchor,
      place,
      `${draft.quote} ${draft.title} ${draft.rationale}`,
    ))
  )
    return draft;
  const line = linesAt(cited.anchor)[0];
  return {
    ...draft,
    reason: "refuted",
    detail:
      `${refutation.reason} See ${cited.file.path}:${line?.number}: ${line?.text.trim().slice(0, 200)}`.trim(),
  };
}

/** Whether the finding can be placed as it is written, without trusting its line number over its quote. */
export async function isWellPlaced(session: Session, finding: Finding): Promise<boolean> {
  const named = await findFile(session, finding.file);
  if (isWholeFile(finding, named)) return true;
  return (await (finding.quote.trim() === "" ? findLines : findQuote)(session, finding, named)) !== null;
}

async function locate(
  session: Session,
  finding: Finding,
  lens: string,
): Promise<{ draft: Draft | SuppressedDraft; place: Place | null }> {
  const statement: Statement = { ...finding, origin: "lens", source: lens };
  const named = await findFile(session, finding.file);
  const quoted = await findQuote(session, finding, named);
  if (quoted) {
    const { file, anchor } = quoted;
    const replacement =
      finding.replacement === null ? null : fitReplacement(anchor, unescapeTags(finding.replacement));
    const fits = replacement !== null && (await stillParses(session, file, anchor, replacement));
    return { draft: issueAt(statement, file, anchor, fits ? replacement : null), place: anchor };
  }
  if (named && isWholeFile(finding, named))
    return { draft: issueOnFile(statement, named.path, sideIn(named, finding)), place: null };

  // A quote that is nowhere suggests an invented fault, but that is too weak a reason to drop one that blocks.
  const hasQuote = finding.quote.trim() !== "";
  const trustsLine = !hasQuote || isAtLeast(finding.severity, session.job.limits.failOn);
  const place = trustsLine ? await findLines(session, finding, named) : null;
  if (named && place) return { draft: issueAt(statement, named, place, null), place };

  const { file, side, line_start, line_end, quote } = finding;
  const detail = !named
    ? `The file ${file} does not exist.`
    : `${hasQuote ? "The quoted code" : `Line ${line_start}`} does not exist in ${named.path}.`;
  const unplaced = { ...issueOnFile(statement, named?.path ?? file, side), line_start, line_end, quote };
  return { draft: { ...unplaced, reason: "unanchored", detail }, place: null };
}

/** The quoted code, in the file that the model named or else in another changed one. */
async function findQuote(session: Session, finding: Finding, named: FileDiff | null) {
  if (finding.quote.trim() === "") return null;
  const inNamed = named && (await search(session, finding, [named]));
  if (inNamed || isWholeFile(finding, named)) return inNamed;
  return search(session, finding, session.job.change.files, true);
}

async function findLines(
  { reader }: Session,
  finding: Finding,
  named: FileDiff | null,
): Promise<Place | null> {
  if (!named || finding.line_start === null) return null;
  const source = await reader.source(named, sideIn(named, finding));
  return placeOf(source, finding.line_start, finding.line_end ?? undefined);
}

function sideIn({ status }: FileDiff, { side }: Finding): Finding["side"] {
  return status === "deleted" ? "old" : status === "added" ? "new" : side;
}

function isWholeFile({ quote, line_start }: Finding, file: FileDiff | null): boolean {
  if (!file) return false;
  // A rename or a change of mode has no lines, so the model can quote only its heading.
  const headingOnly =
    file.hunks.length === 0 && (file.oldMode !== file.newMode || file.oldPath !== file.path);
  const quotesHeading = quote.trim() === file.path || quote.startsWith(`File: ${promptPath(file.path)}`);
  return headingOnly || quotesHeading || (quote.trim() === "" && line_start === null);
}

async function findFile({ job, reader }: Session, name: string): Promise<FileDiff | null> {
  const { files } = job.change;
  // Models add quotes, a line number, or the rest of the file's heading.
  const bare = name
    .trim()
    .replace(/^File: |^[`"']|[`"']$/g, "")
    .replace(/(?::\d+(?:[-:]\d+)?| \((?:added|modified|deleted|renamed|copied)\b.*\))$/, "")
    .replaceAll("\\", "/");
  const spellings = [name, bare, bare.replace(/^(?:\.?\/|[ab]\/)/, "")];
  for (const spelling of spellings) {
    const found =
      files.find((file) => file.path === spelling || promptPath(file.path) === spelling) ??
      files.find((file) => file.oldPath === spelling && file.status === "renamed") ??
      (await reader.unchanged(spelling));
    if (found) return found;
  }
  const byEnding = files.filter((file) => file.path.endsWith(`/${spellings.at(-1)}`));
  if (byEnding.length === 1) return byEnding[0] ?? null;
  if (!/^(?:[A-Za-z]:)?\//.test(bare)) return null;
  const byRoot = files.filter((file) => bare.endsWith(`/${file.path}`));
  return byRoot.sort((a, b) => b.path.length - a.path.length)[0] ?? null;
}

// Shorter code stands in too many files to show which one the model meant.
const MIN_QUOTE_ELSEWHERE = 12;

/** With `elsewhere`, the model named another file, so only an exact quote of changed lines counts. */
async function search(
  { reader }: Session,
  finding: Pick<Finding, "quote" | "side" | "line_start">,
  files: readonly FileDiff[],
  elsewhere = false,
): Promise<{ file: FileDiff; anchor: Anchor } | null> {
  if (elsewhere && finding.quote.trim().length < MIN_QUOTE_ELSEWHERE) return null;
  const hint = { side: finding.side, line: finding.line_start };
  for (const file of files) {
    const sources = await Promise.all([reader.source(file, "new"), reader.source(file, "old")]);
    const anchor = anchorQuote(finding.quote, sources, hint);
    const unescaped = unescapeTags(finding.quote);
    const best =
      anchor?.quote || unescaped === finding.quote ? anchor : anchorQuote(unescaped, sources, hint);
    if (!best) continue;
    const changed = best.source.lines.slice(best.first, best.last + 1).some((line) => line.changed);
    if (!elsewhere || (best.quote !== null && changed)) return { file, anchor: best };
  }
  return null;
}
