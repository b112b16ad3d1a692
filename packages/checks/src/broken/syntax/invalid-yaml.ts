import type { CheckFinding, FileDiff } from "@vetdiff/core";
import { formatBytes, lineCounter } from "@vetdiff/utils";
import type { BuiltinCheck, Inspection } from "../../kit/inspection.js";
import { subtract } from "../../kit/moved.js";
import { earlierText, hasConflict, inspectEdited, nearestChange } from "./edited.js";
import { isTemplate } from "./templates.js";
import { yamlFaults } from "./yaml-faults.js";

const MAX_CHARACTERS = 512 * 1024;
// `key: |` and the lines below it that are indented further.
const BLOCK_STRING = /^( *).*[:-] +[|>][-+\d]* *\n(?:\1 .*\n| *\n)*/gm;

export const invalidYamlCheck: BuiltinCheck = {
  id: "invalid-yaml",
  severity: "high",
  category: "correctness",
  description: "A YAML file no longer parses, repeats a key or uses an alias that has no anchor.",
  run(change) {
    const files = change.files.filter(({ path }) => /\.ya?ml$/i.test(path));
    return inspectEdited(change, files, inspectFile);
  },
};

async function inspectFile(change: Inspection, file: FileDiff, text: string): Promise<CheckFinding | null> {
  if (hasConflict(text)) return null;
  const faultsIn = async (yaml: string) => {
    const large = yaml.length > MAX_CHARACTERS;
    const faults = large ? null : await yamlFaults(yaml);
    const reason = large ? `over ${formatBytes(MAX_CHARACTERS)}` : "nested too deeply";
    if (!faults) change.limited(file, `its YAML was not checked: it is ${reason}`);
    return faults?.map((fault) => ({ ...fault, path: file.path }));
  };
  const faults = await faultsIn(text);
  if (!faults?.length) return null;
  const { code } = await change.source(file, "new");
  const outsideStrings = `${code.join("\n")}\n`.replace(BLOCK_STRING, "").split("\n");
  const parses = async (filled: string) => !(await yamlFaults(filled))?.length;
  if (await isTemplate({ text, code: outsideStrings }, "x", parses)) return null;
  const earlier = await faultsIn((await earlierText(change, file)) ?? "");
  if (!earlier || earlier.some(({ key }) => key === "syntax")) return null;
  const [fault] = subtract(faults, earlier);
  if (!fault) return null;
  const line = lineCounter(text)(Math.min(fault.offset, text.trimEnd().length)) + 1;
  const isRepeatedKey = fault.key.startsWith("a mapping");
  return {
    file: file.path,
    ...nearestChange(file, line),
    // Many readers accept a repeated key, and some take their anchors from another file.
    severity: fault.key === "syntax" ? "high" : "medium",
    title: `Invalid YAML: ${fault.message.charAt(0).toLowerCase()}${fault.message.slice(1)}`,
    rationale: isRepeatedKey
      ? `The key at line ${line} is already set. A reader will refuse the file or drop the first value.`
      : `The file cannot be read past line ${line}, so whatever loads it will fail.`,
    recommendation: `Correct the keys, indentation or quoting near line ${line}.`,
  };
}
