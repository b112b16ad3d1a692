import type { CheckFinding, FileDiff } from "@vetdiff/core";
import { languageOf, syntaxErrorsAdded, syntaxErrorsIn } from "@vetdiff/syntax";
import type { BuiltinCheck, Inspection } from "../../kit/inspection.js";
import { hasConflict, isEdited, nearestChange } from "./edited.js";

// A tag where code should be. Inside a string it is blank by now.
const TEMPLATE_TAG = /<%[=-]?\s|\{%-?\s|^\s*\{\{[#/-]|\{\{ ?cookiecutter|(?<![\w@])@[A-Z_]{3,40}@/;

export const syntaxErrorCheck: BuiltinCheck = {
  id: "syntax-error",
  severity: "medium",
  category: "correctness",
  description: "A source file no longer parses, or a new one does not.",
  async run(change) {
    const findings: CheckFinding[] = [];
    for (const file of change.trees ? change.files : []) {
      change.signal.throwIfAborted();
      const finding = languageOf(file.path) && isEdited(file) && (await inspectFile(file, change));
      if (finding) findings.push(finding);
    }
    return findings;
  },
};

async function inspectFile(file: FileDiff, change: Inspection): Promise<CheckFinding | null> {
  const after = await change.source(file, "new");
  if (syntaxErrorsIn(after).length === 0 || hasConflict(after.text)) return null;
  if (after.code.some((line) => TEMPLATE_TAG.test(line))) return null;
  const before = file.status === "added" ? null : await change.source(file, "old");
  const [fault] = syntaxErrorsAdded(before, after);
  if (!fault) return null;
  return {
    file: file.path,
    ...nearestChange(file, fault.line, fault.endLine),
    title: `Syntax error: ${fault.message}`,
    rationale: `${before ? "After this change the file" : "This new file"} does not parse, from line ${fault.line}, so it cannot be compiled or loaded.`,
    recommendation:
      fault.kind === "indentation"
        ? "Indent the line as its block requires."
        : "Look for an edit that was cut short or put in the wrong place. The language's own compiler gives the exact spot.",
  };
}
