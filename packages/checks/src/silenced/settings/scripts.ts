import type { CheckFinding, FileDiff, Side } from "@vetdiff/core";
import type { Inspection } from "../../kit/inspection.js";
import { partsOf, toleranceIn, workIn, workNamed } from "../commands.js";
import { entriesOf } from "../entries.js";
import { readLines } from "../files.js";

const CHECKING =
  /^(?:test|lint|type-?check|check|tsc|types|coverage|e2e|verify|validate|ci|phpstan|analy[sz]e)(?![a-z])/;
const INTERACTIVE = /watch|fix|debug|update|ui$|dev$|open|report/;

/** Test and lint scripts of a package.json or composer.json that can no longer fail, or are gone. */
export async function neuteredScripts(change: Inspection, file: FileDiff): Promise<CheckFinding[]> {
  const removed = change.changed(file, "old");
  if (file.status !== "modified" || removed.size === 0) return [];
  const [before, after] = [await scriptsOn(change, file, "old"), await scriptsOn(change, file, "new")];
  const fresh = [...after].filter(([name, { value }]) => before.get(name)?.value !== value);
  const takenOver = new Set(
    fresh.flatMap(([name, { value }]) => [...workIn(value), before.has(name) ? "" : workNamed(name)]),
  );
  return [...before].flatMap(([name, old]): CheckFinding[] => {
    const now = after.get(name);
    const didWork = partsOf(old.value).length > 0 && !toleranceIn(old.value);
    if (!CHECKING.test(name) || INTERACTIVE.test(name) || !didWork || !removed.has(old.line)) return [];
    const advice = {
      file: file.path,
      rationale: "People, hooks and CI rely on this script to fail when the code is wrong.",
      recommendation: "Restore the script, and mend what makes it fail.",
    };
    if (!now) {
      const isReplaced = [workNamed(name), ...workIn(old.value)].some((kind) => kind && takenOver.has(kind));
      return isReplaced ? [] : [{ ...advice, side: "old", line: old.line, title: `Script removed: ${name}` }];
    }
    const isEmpty =
      partsOf(now.value.replace(/^exit 0\b.*|^true *\|\|.*|^node -e .{0,20}exit\(0\).*/, "")).length === 0;
    if (!isEmpty && !toleranceIn(now.value)) return [];
    const title = `Script ${isEmpty ? "no longer checks anything" : "can no longer fail"}: ${name}`;
    return [{ ...advice, line: now.line, title }];
  });
}

async function scriptsOn(change: Inspection, file: FileDiff, side: Side) {
  const scripts = new Map<string, { value: string; line: number }>();
  for (const { keys, value, line } of entriesOf(file.path, await readLines(change, file, side))) {
    // A hunk may not show which object it is in. A dependency's value is a version.
    const mayBeScript = !change.trees && keys.length === 1 && /^[a-z]/.test(value);
    const name = keys[0] === "scripts" ? keys[1] : mayBeScript ? keys[0] : undefined;
    if (name !== undefined && !scripts.has(name))
      scripts.set(name, { value: value.replaceAll('\\"', '"'), line });
  }
  return scripts;
}
