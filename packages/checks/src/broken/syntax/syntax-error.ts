import type { CheckFinding, FileDiff } from "@vetdiff/core";
import { languageOf, type SyntaxFault, syntaxErrorsAdded, syntaxErrorsIn } from "@vetdiff/syntax";
import type { BuiltinCheck, Inspection } from "../../kit/inspection.js";
import { isMeantToRun } from "../meant-to-run.js";
import { earlierText, hasConflict, isEdited, nearestChange, wholeText } from "./edited.js";
import { isTemplate } from "./templates.js";

const LOOK_FOR_THE_EDIT =
  "Look for an edit that was cut short or put in the wrong place. The language's own compiler gives the exact spot.";
const ADVICE: Record<SyntaxFault["kind"], string> = {
  fence: "Remove the fence, and any text that came with it.",
  bracket: LOOK_FOR_THE_EDIT,
  indentation: "Complete the statement, and indent each line as its block requires.",
  grammar: LOOK_FOR_THE_EDIT,
  rule: LOOK_FOR_THE_EDIT,
};

export const syntaxErrorCheck: BuiltinCheck = {
  id: "syntax-error",
  severity: "high",
  category: "correctness",
  description: "A source file no longer parses, or a new one does not.",
  async run(change) {
    const findings: CheckFinding[] = [];
    for (const file of change.files) {
      change.signal.throwIfAborted();
      const finding = languageOf(file.path) && isEdited(file) && (await inspectFile(file, change));
      if (finding && (await isMeantToRun(change, file))) findings.push(finding);
    }
    return findings;
  },
};

async function inspectFile(file: FileDiff, change: Inspection): Promise<CheckFinding | null> {
  if ((await wholeText(change, file)) === null) return null;
  const after = await change.source(file, "new");
  if (syntaxErrorsIn(after).length === 0 || hasConflict(after.text)) return null;
  const before = (await earlierText(change, file)) === null ? null : await change.source(file, "old");
  const faults = syntaxErrorsAdded(before, after);
  const fault = faults.find(({ certain }) => certain) ?? faults[0];
  const parses = async (text: string) => syntaxErrorsIn(await change.parse(file.path, text)).length === 0;
  if (!fault || (await isTemplate(after, "x", parses))) return null;
  const subject = file.status === "added" ? "This new file" : "After this change the file";
  const consequence = fault.certain
    ? ", so it cannot be compiled or loaded."
    : ". It may use syntax that is newer than vetdiff's grammar, or a dialect.";
  return {
    file: file.path,
    ...nearestChange(file, fault.line, fault.endLine),
    severity: fault.certain ? "high" : "medium",
    title: `${fault.certain ? "Syntax" : "Possible syntax"} error: ${fault.message}`,
    rationale: `${subject} does not parse, from line ${fault.line}${consequence}`,
    recommendation: ADVICE[fault.kind],
  };
}
