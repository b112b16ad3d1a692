import type { FileDiff } from "@vetdiff/core";
import { isDocument } from "@vetdiff/syntax";
import type { Inspection } from "./inspection.js";
import { isNamedAsTest, isSample, isTestData, isTestFile, isVendored } from "./paths.js";

/** Neither a symlink nor a submodule. */
export function isRegular({ newMode, oldMode }: FileDiff): boolean {
  return (newMode ?? oldMode ?? "100").startsWith("100");
}

/**
 * Whether the change only brings in or drops a file of test data or of other people's code. An edit of such a file
 * is the project's own work, and so is a test in a folder such as `src/fixtures/`.
 */
function isWholeSample({ path, status }: FileDiff): boolean {
  if (status !== "added" && status !== "deleted") return false;
  return isTestData(path) || isVendored(path) || (isSample(path) && !isNamedAsTest(path));
}

/** Whether the change to a file is the project's own text: no new sample, symlink or submodule. */
export function isOwnText(file: FileDiff): boolean {
  return !file.binary && isRegular(file) && !isWholeSample(file);
}

export function ownFiles(change: Inspection): readonly FileDiff[] {
  for (const file of change.files)
    if (file.status === "added" && isWholeSample(file))
      change.limited(file, "new test data or vendored code, which most checks pass over");
  return change.files.filter(isOwnText);
}

/** The project's own code. */
export function codeFiles(change: Inspection): readonly FileDiff[] {
  return change.shared(ownFiles).filter((file) => !isDocument(file.path));
}

/** The same without its tests. */
export function productFiles(change: Inspection): readonly FileDiff[] {
  return change.shared(codeFiles).filter((file) => !isTestFile(file.path));
}
