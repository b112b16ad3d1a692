import type { FileCoverage, FileDiff, VetdiffError } from "@vetdiff/core";

/** Accounts for every changed file. A file is `reviewed` only by a record of it, never by default. */
export class CoverageLedger {
  /** The first thing that failed. */
  error: VetdiffError | undefined;
  readonly #excluded = new Map<string, string>();
  readonly #failed = new Map<string, string>();
  readonly #limits = new Map<string, Set<string>>();
  readonly #reviewed = new Set<string>();

  exclude(path: string, reason: string): void {
    this.#excluded.set(path, reason);
  }

  fail(paths: Iterable<string>, what: string, error: VetdiffError): void {
    this.error ??= error;
    for (const path of paths) {
      if (!this.#failed.has(path)) this.#failed.set(path, `${what}: ${error.message} (${error.code})`);
    }
  }

  limit(path: string, reason: string): void {
    this.#limits.set(path, (this.#limits.get(path) ?? new Set<string>()).add(reason));
  }

  markReviewed(paths: Iterable<string>): void {
    for (const path of paths) this.#reviewed.add(path);
  }

  report(files: readonly FileDiff[], modelAsked: boolean): FileCoverage[] {
    // What failed may be none of the changed files, such as the commits that were to be searched for secrets.
    const paths = new Set([...files.map(({ path }) => path), ...this.#failed.keys()]);
    return [...paths].map((file) => {
      const failed = this.#failed.get(file);
      if (failed) return { file, status: "failed", reason: failed };
      const excluded = this.#excluded.get(file);
      if (excluded) return { file, status: "excluded", reason: excluded };
      if (modelAsked && !this.#reviewed.has(file))
        return { file, status: "failed", reason: "no lens read it" };
      const limits = this.#limits.get(file);
      return {
        file,
        status: modelAsked ? "reviewed" : "checked",
        ...(limits && { reason: [...limits].join("; ") }),
      };
    });
  }
}
