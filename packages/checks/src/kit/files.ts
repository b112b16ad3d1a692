import type { FileDiff } from "@vetdiff/core";
import { isDocument } from "@vetdiff/syntax";
import type { Inspection } from "./inspection.js";
import { isSample, isTestFile } from "./paths.js";

/** Neither a symlink nor a submodule. */
export function isRegular({ newMode, oldMode }: FileDiff): boolean {
  return (newMode ?? oldMode ?? "100").startsWith("100");
}

/** Whether a file is the project's own text: no test data, vendored code, symlink or submodule. */
export function isOwnText(file: FileDiff): boolean {
  return !file.binary && isRegular(file) && !isSample(file.path);
}

export function ownFiles(change: Inspection): readonly FileDiff[] {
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
