import type { CheckFinding, FileDiff, Side } from "@vetdiff/core";
import { isDocument } from "@vetdiff/syntax";
import { groupBy } from "@vetdiff/utils";
import { isOwnText } from "../kit/files.js";
import { capFindings, shortList } from "../kit/findings.js";
import type { BuiltinCheck, Inspection } from "../kit/inspection.js";
import { onlyNew } from "../kit/moved.js";
import { isAgentFile, isReviewFile, isTestFile } from "../kit/paths.js";
import { type HiddenRun, hiddenRunsIn } from "./hidden-runs.js";

const TRANSLATION =
  /(?:^|\/)(?:locales?|i18n|l10n|langs?|translations?|values-[\w-]+|[\w-]+\.lproj)\/|\.(?:xlf|xliff|arb|ftl|resx|strings|xcstrings|srt|vtt|svg|ipynb)$|_[a-z]{2}(?:_[A-Z]{2})?\.properties$/i;
const RATIONALES = {
  reordering:
    "It changes the order in which the line is shown, so a reader may see other code than what runs.",
  payload: "These characters can spell out text that a program or a model reads and a person cannot see.",
  blank: "It cannot be seen, so names and values that look the same are different.",
};

interface AddedRun extends HiddenRun {
  file: FileDiff;
  path: string;
  key: string;
  line: number;
}

export const invisibleCharacterCheck: BuiltinCheck = {
  id: "invisible-character",
  severity: "medium",
  category: "security",
  description: "A bidirectional control or another invisible character was added to code.",
  async run(change) {
    const files = [...change.files, ...change.excluded.filter(({ path }) => holdsInstructions(path))];
    const added = await onlyNew((side) => runsOn(change, files.filter(isScanned), side));
    const findings: CheckFinding[] = [];
    for (const [file, runs] of groupBy(added, ({ file }) => file)) {
      const byLine = groupBy(await harmfulRuns(change, file, runs), ({ line }) => line);
      for (const [line, own] of byLine)
        findings.push(finding(file, line, change.changed(file, "new").get(line) ?? "", own));
    }
    return capFindings(change, findings, "hidden character");
  },
};

function isScanned(file: FileDiff): boolean {
  return (
    isOwnText(file) &&
    (holdsInstructions(file.path) || !(isDocument(file.path) || TRANSLATION.test(file.path)))
  );
}

function holdsInstructions(path: string): boolean {
  return isAgentFile(path) || isReviewFile(path);
}

function runsOn(change: Inspection, files: readonly FileDiff[], side: Side): AddedRun[] {
  return files.flatMap((file) =>
    [...change.changed(file, side)].flatMap(([line, text]) =>
      hiddenRunsIn(text, line === 1).map((run) => ({
        ...run,
        file,
        path: file.path,
        line,
        key: keyOf(text, run),
      })),
    ),
  );
}

/** With the letters beside it, so that it is known again on a line that was edited or moved. */
function keyOf(line: string, { index, text }: HiddenRun): string {
  const end = index + text.length;
  return `${/\w*$/.exec(line.slice(Math.max(0, index - 3), index))}${text}${/^\w*/.exec(line.slice(end, end + 3))}`;
}

/** A stray blank does no harm in a comment. In a string it does when it makes a word differ from its look. */
async function harmfulRuns(change: Inspection, file: FileDiff, runs: AddedRun[]): Promise<AddedRun[]> {
  if (holdsInstructions(file.path) || runs.every(({ kind }) => kind !== "blank")) return runs;
  const { code, lines, comments } = await change.source(file, "new");
  const commented = new Map<number, string>();
  for (const { line, text } of comments) {
    for (const [index, part] of text.split("\n").entries())
      commented.set(line + index, (commented.get(line + index) ?? "") + part);
  }
  return runs.filter(({ kind, line, index, text }) => {
    if (kind !== "blank") return true;
    const isTypography = /^[\u00ad\u200e\u200f]$/.test(text);
    if (code[line - 1]?.[index] !== " ")
      return !(isTypography && /\.(?:html?|xml|vue|svelte)$/.test(file.path));
    if (isTypography || isTestFile(file.path) || commented.get(line)?.includes(text)) return false;
    return /[A-Za-z0-9]/.test(lines[line - 1]?.slice(Math.max(0, index - 1), index + text.length + 1) ?? "");
  });
}

function finding(file: FileDiff, line: number, written: string, runs: AddedRun[]): CheckFinding {
  const { kind } = runs.find((run) => run.kind !== "blank") ?? { kind: "blank" as const };
  const codes = runs.flatMap(({ text }) =>
    [...text].map(
      (character) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`,
    ),
  );
  const cleaned = runs.reduceRight(
    (rest, { index, text }) => rest.slice(0, index) + rest.slice(index + text.length),
    written,
  );
  return {
    file: file.path,
    line,
    title: `${kind === "reordering" ? "Bidirectional control" : "Invisible"} character added: ${shortList(codes)}`,
    rationale: RATIONALES[kind],
    recommendation: "Delete it. If a string needs it, write it as an escape sequence.",
    replacement: cleaned,
  };
}
