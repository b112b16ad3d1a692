import type * as core from "@vetdiff/core";
import { type FileDiff, type NumberedFileDiff, numberLines } from "@vetdiff/core";

/** A check of your own. Each diff line that it gets has its `old` and `new` number. */
export type Check = core.Check<NumberedFileDiff>;
export type CheckInput = core.CheckInput<NumberedFileDiff>;

/** Adapts a caller's check to the engine, giving it each diff line with its numbers. */
export function withLineNumbers(check: Check): core.Check {
  const { id, severity, category, description } = check;
  return {
    id,
    severity,
    category,
    description,
    run(input) {
      // The engine knows a file by its identity.
      const originals = new Map<FileDiff, FileDiff>();
      const numbered = (file: FileDiff): NumberedFileDiff => {
        const copy = { ...file, hunks: file.hunks.map((hunk) => ({ ...hunk, lines: numberLines(hunk) })) };
        originals.set(copy, file);
        return copy;
      };
      return check.run({
        ...input,
        files: input.files.map(numbered),
        excluded: input.excluded.map(numbered),
        text: (file, side) => input.text(originals.get(file) ?? file, side),
        limited: (file, reason) => input.limited(originals.get(file) ?? file, reason),
      });
    },
  };
}
