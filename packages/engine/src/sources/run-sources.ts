import { type Issue, throwIfAborted } from "@vetdiff/core";
import { createNumbering } from "../issues/build.js";
import { applyDismissals, isSuppressed, whyHidden } from "../issues/filter.js";
import type { OpenJob } from "../job.js";
import type { FindingSource, SourceInput, SourceResult } from "./source.js";

/** Runs the sources one after another, and sends each result's notices and issues as soon as it is ready. */
export async function runSources(
  { rules, limits, events }: OpenJob,
  sources: readonly FindingSource[],
  input: SourceInput,
): Promise<(SourceResult & { issues: Issue[] })[]> {
  const number = createNumbering();
  const results = [];
  for (const source of sources) {
    for await (const result of source.run(input)) {
      events.announce(result.notices);
      const issues = applyDismissals(number(result.issues ?? []), rules.dismissals ?? []);
      for (const issue of issues)
        if (!isSuppressed(issue) && !whyHidden(issue, limits)) events.emit({ type: "issue", issue });
      results.push({ ...result, issues });
    }
  }
  throwIfAborted(input.signal);
  return results;
}
