import { type FileDiff, pathOn, type Side } from "@vetdiff/core";
import { rulesOf } from "@vetdiff/syntax";
import { touches } from "../kit/edits.js";
import { ownFiles } from "../kit/files.js";
import type { Inspection } from "../kit/inspection.js";
import { isTestFile } from "../kit/paths.js";
import { findTests } from "./finder/find-tests.js";
import type { Test, TestFile } from "./finder/model.js";
import { pairTests } from "./pairing.js";

export interface Sides {
  file: FileDiff;
  old: TestFile | null;
  new: TestFile | null;
}

export interface Survey {
  files: Sides[];
  /** What each old test became, and what each new one was. */
  counterpart: ReadonlyMap<Test, Test>;
}

const MAX_CHARACTERS = 2 * 1024 * 1024;

/** A line that may declare a test. */
export const DECLARES =
  /\b(?:[fx]?(?:it|test|specify|describe|context|scenario|example|should)\b ?[(.'"`{]|(?:def|func|function|void|fun) (?:\(.{0,60}\) )?(?:[tT]est|Fuzz|Example)|[FPX]?(?:It|Specify|Entry|Scenario)\(|t\.Run\(|class Test|mod tests?\b)|[@[:]\w*(?:[tT]est|Fact|Theory)|\b\w*(?:TEST\w*|SCENARIO|SECTION|SUBCASE) ?\(/;
// Elsewhere than in a test file, only these say that a line is about tests.
const INLINE =
  /\b[fx]?(?:it|test|describe)(?:\.\w+)*\(["'`]|@(?:Test|Disabled|Ignore)|\[(?:Fact|Theory|Test|Ignore)|\bTEST\w*\(/;

/** The changed files that may hold tests. */
export function candidates(change: Inspection): readonly FileDiff[] {
  return change.shared(ownFiles).filter((file) => {
    const rules = rulesOf(file.oldPath).tests ?? rulesOf(file.path).tests;
    if (!rules) return false;
    if (rules.inSourceFiles || isTestFile(file.path) || isTestFile(file.oldPath)) return true;
    return touches(change, file, "old", INLINE) || touches(change, file, "new", INLINE);
  });
}

export async function readTests(change: Inspection, file: FileDiff, side: Side): Promise<TestFile | null> {
  const path = pathOn(file, side);
  const rules = path && rulesOf(path).tests;
  if (!rules) return null;
  const source = await change.source(file, side);
  if (source.text.length <= MAX_CHARACTERS) return findTests(source, rules, change.trees !== null);
  change.limited(file, "its tests were not checked: it is too large");
  return null;
}

/** Both sides of the suspect files, and of any file that their tests may have come from or gone to. */
export async function survey(change: Inspection, suspects: readonly FileDiff[]): Promise<Survey> {
  const files: Sides[] = [];
  const wanted = new Set(suspects);
  for (const file of suspects.length > 0 ? change.shared(candidates) : []) {
    change.signal.throwIfAborted();
    if (wanted.has(file) || touches(change, file, "old", DECLARES) || touches(change, file, "new", DECLARES))
      files.push({
        file,
        old: await readTests(change, file, "old"),
        new: await readTests(change, file, "new"),
      });
  }
  return { files, counterpart: pairTests(files) };
}

/** A line that may open a comment around code which the diff shows as unchanged. */
export const OPENS_COMMENT = /^\s*(?:\/\*(?!.*\*\/)|=begin|#\s*if (?:0|false)|"""\s*$|'''\s*$)/;

export function label(test: Test | null): string {
  if (!test) return "This file";
  const name = test.name.length > 60 ? `${test.name.slice(0, 59)}…` : test.name;
  return `${test.kind === "suite" ? "Suite" : "Test"} "${name}"`;
}
