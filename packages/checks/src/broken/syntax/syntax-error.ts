import type { CheckFinding, FileDiff } from "@vetdiff/core";
import { languageOf, type SyntaxFault, syntaxErrorsAdded, syntaxErrorsIn } from "@vetdiff/syntax";
import type { BuiltinCheck, Inspection } from "../../kit/inspection.js";
import { earlierText, hasConflict, inspectEdited, nearestChange } from "./edited.js";
import { isTemplate } from "./templates.js";

const LOOK_FOR_THE_EDIT =
  "Look for an edit that was cut short or put in the wrong place. The language's own compiler gives the exact spot.";
const ADVICE: Partial<Record<SyntaxFault["kind"], string>> = {
  fence: "Remove the fence, and any text that came with it.",
  indentation: "Complete the statement, and indent each line as its block requires.",
};

export const syntaxErrorCheck: BuiltinCheck = {
  id: "syntax-error",
  severity: "high",
  category: "correctness",
  description: "A source file no longer parses, or a new one does not.",
  run(change) {
    const files = change.files.filter(({ path }) => languageOf(path));
    return inspectEdited(change, files, inspectFile);
  },
};

async function inspectFile(change: Inspection, file: FileDiff): Promise<CheckFinding | null> {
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
    recommendation: ADVICE[fault.kind] ?? LOOK_FOR_THE_EDIT,
  };
}
