import type { Check, CheckInput } from "@vetdiff/core";
import type { Syntax } from "@vetdiff/syntax";
import { memoize } from "@vetdiff/utils";
import { brokenChecks } from "./broken/index.js";
import { hazardChecks } from "./hazards/index.js";
import { inspect } from "./kit/inspection.js";
import { silencedChecks } from "./silenced/index.js";
import { unfinishedChecks } from "./unfinished/index.js";
import { weakenedChecks } from "./weakened/index.js";

/** The built-in checks, for one review. */
export function createChecks(syntax: Syntax): Check[] {
  const inspection = memoize((input: CheckInput) => inspect(input, syntax));
  return [...hazardChecks, ...weakenedChecks, ...silencedChecks, ...unfinishedChecks, ...brokenChecks].map(
    (check) => ({
      ...check,
      run: (input) => check.run(inspection(input)),
    }),
  );
}
