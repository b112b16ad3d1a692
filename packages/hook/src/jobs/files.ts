import { appendFileSync, existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { makeVisible, type Review, VetdiffError } from "@vetdiff/core";
import { type ProjectOptions, withGitProject } from "@vetdiff/sdk";
import { writeFileAtomic } from "@vetdiff/system";
import { hashOf, withChecksum, withoutChecksum } from "@vetdiff/utils";
import manifest from "../../package.json" with { type: "json" };
import { JOBS_DIR } from "../paths.js";
import type { Plan } from "../push/plan.js";
import type { StoredRules } from "../stored-rules.js";
import { readJson, STATUS_FILE } from "./status.js";
import { JobStore } from "./store.js";

/** A job's `input.json`: with the pushed objects beside it, all that a worker needs but the model's credentials. */
export interface JobInput {
  format: 1;
  setup: StoredRules;
  /** The text of the server's own `AGENTS.md` and `CLAUDE.md`. */
  instructions: Record<string, string>;
  plan: Plan;
  objective?: string;
  local?: boolean;
  maxWorkers: number;
  /** The shared config folder, where a worker that is run by hand finds the credentials. */
  configDir?: string;
}

/** How the line that ends a log starts. */
export const VERDICT_PREFIX = "Verdict: ";
const MAX_LOG_BYTES = 1024 ** 2;

/** Everything that decides the result, and nothing else: the ref's name is only a label. */
export function keyOf({ plan, setup, instructions, objective, local }: JobInput): string {
  const { timeoutSeconds, concurrency, projectContext, ...values } = setup.values;
  const globs = [...new Set(projectContext.map((glob) => glob.trim().replace(/^\.\//, "")))];
  const rules = [setup.rules, setup.lenses, instructions, objective ?? null, local ?? false];
  const tip = plan.tag ?? plan.commit;
  return hashOf(plan.base, tip, plan.known, values, setup.connection, globs, rules, manifest.version);
}

export function writeJobFile(dir: string, name: "input.json" | "result.json", data: object): Promise<void> {
  const text = JSON.stringify(withChecksum({ format: 1, ...data }));
  return writeFileAtomic(join(dir, name), text, { mode: 0o600 });
}

export function readInput(dir: string): JobInput {
  const input = withoutChecksum(readJson(join(dir, "input.json"))) as JobInput | null;
  if (input?.plan && input.setup) return input;
  throw new VetdiffError("JOB_FAILED", "The job's input is missing or damaged.", { hint: "Push again." });
}

/** The reviews are kept with the job too, since saved ones are pruned on their own. */
export function readResult(dir: string): Review[] | null {
  const reviews = withoutChecksum(readJson(join(dir, "result.json")))?.reviews;
  return Array.isArray(reviews) && reviews.length > 0 ? reviews : null;
}

export function appendLog(dir: string, text: string): void {
  const path = join(dir, "progress.log");
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES) return;
  const line = `${new Date().toISOString()} ${makeVisible(text).replaceAll("\n", " ")}\n`;
  appendFileSync(path, line, { mode: 0o600 });
}

export function readLog(dir: string): string[] {
  const path = join(dir, "progress.log");
  return existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];
}

/** A job by its folder, its key or the start of its key. `root` is the repository that it belongs to. */
export async function findJob(name: string, options: ProjectOptions) {
  const folder = resolve(options.cwd ?? ".", name);
  if (name && existsSync(join(folder, STATUS_FILE))) {
    const real = realpathSync(folder);
    const store = new JobStore(dirname(real), options.signal);
    return { store, key: basename(real), root: resolve(real, "../../..") };
  }
  const search = (root: string) => {
    const store = new JobStore(join(root, JOBS_DIR), options.signal);
    return { store, root, keys: store.keys().filter((key) => name !== "" && key.startsWith(name)) };
  };
  // The hook of a repository with a work tree runs in its git dir.
  const { store, root, keys } = await withGitProject(options, async ({ root, repository }) => {
    const found = [repository.gitDir, root].map(search).find(({ keys }) => keys.length > 0);
    return found ?? search(repository.gitDir);
  });
  const [key, other] = keys;
  if (key && !other) return { store, key, root };
  const message = key
    ? `More than one job's key starts with ${name}.`
    : `There is no job "${makeVisible(name)}".`;
  throw new VetdiffError("JOB_NOT_FOUND", message, { hint: `Jobs are the folders in ${store.dir}.` });
}
