import type { CheckFinding, FileDiff } from "@vetdiff/core";
import { formatBytes } from "@vetdiff/core/internal";
import { lineCounter } from "../../kit/excerpt.js";
import type { BuiltinCheck, Inspection } from "../../kit/inspection.js";
import { beyond } from "../../kit/moved.js";
import { hasConflict, isEdited, nearestChange } from "./edited.js";
import { yamlFaults } from "./yaml-faults.js";

const MAX_CHARACTERS = 512 * 1024;
// A tag that opens a line, a value or a list item. `${{ }}` and a quoted tag are plain YAML.
const TEMPLATE =
  /^[ \t]*(?:- +)?(?:[\w./"'-]{1,200}: +)?(?:\{\{|\{%|\{#|<%|\[%|@\w+@|%\w+%|#(?:if|set|foreach) ?\()/m;

export const invalidYamlCheck: BuiltinCheck = {
  id: "invalid-yaml",
  severity: "medium",
  category: "correctness",
  description: "A YAML file no longer parses, repeats a key or uses an alias that has no anchor.",
  async run(change) {
    const findings: CheckFinding[] = [];
    for (const file of change.files) {
      change.signal.throwIfAborted();
      const finding = /\.ya?ml$/i.test(file.path) && isEdited(file) && (await inspectFile(file, change));
      if (finding) findings.push(finding);
    }
    return findings;
  },
};

async function inspectFile(file: FileDiff, change: Inspection): Promise<CheckFinding | null> {
  const text = await change.text(file, "new");
  if (text === null || hasConflict(text) || TEMPLATE.test(text)) return null;
  const faultsIn = async (yaml: string) => {
    const large = yaml.length > MAX_CHARACTERS;
    const faults = large ? null : await yamlFaults(yaml);
    const reason = large ? `over ${formatBytes(MAX_CHARACTERS)}` : "nested too deeply";
    if (!faults) change.limited(file, `its YAML was not checked: it is ${reason}`);
    return faults?.map((fault) => ({ ...fault, path: file.path }));
  };
  const faults = await faultsIn(text);
  if (!faults?.length) return null;
  const earlier = await faultsIn((await change.text(file, "old")) ?? "");
  if (!earlier || earlier.some(({ key }) => key === "syntax")) return null;
  const [fault] = beyond(faults, earlier);
  if (!fault) return null;
  const line = lineCounter(text)(Math.min(fault.offset, text.trimEnd().length)) + 1;
  if (/(?<!\$)\{\{|\{%|<%/.test(text.split("\n", line).at(-1) ?? "") && /templates?\//.test(file.path))
    return null;
  return {
    file: file.path,
    ...nearestChange(file, line),
    title: `Invalid YAML: ${fault.message.charAt(0).toLowerCase()}${fault.message.slice(1)}`,
    rationale: fault.key.startsWith("a mapping")
      ? `The key at line ${line} is already set. A reader will refuse the file or drop the first value.`
      : `The file cannot be read past line ${line}, so whatever loads it will fail.`,
    recommendation: `Correct the keys, indentation or quoting near line ${line}.`,
  };
}
