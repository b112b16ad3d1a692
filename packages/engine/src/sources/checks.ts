import type { OpenJob } from "../job.js";
import { checkHistory } from "./history.js";
import { runChecks } from "./run-checks.js";
import type { FindingSource } from "./source.js";

/** Runs every check on the change's files, and searches its commits for secrets. */
export function createCheckSource(job: OpenJob): FindingSource {
  return {
    async *run(input) {
      const diff = await runChecks(job.checks, input);
      const history = await checkHistory(job, diff.issues);
      yield {
        issues: [...diff.issues, ...history.issues],
        coverage: [...diff.coverage, ...history.coverage],
      };
    },
  };
}
