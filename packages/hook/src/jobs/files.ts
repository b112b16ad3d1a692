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
export const LAST_LINE = "Verdict: ";
const MAX_LOG_BYTES = 1024 ** 2;

/** Everything that decides the result, and nothing else: the ref's name is only a label. */
export function keyOf({ plan, setup, instructions, objective, local }: JobInput): string {
  const { timeoutSeconds, concurrency, projectContext, ...values } = setup.values;
  const globs = [...new Set(projectContext.map((glob) => glob.trim().replace(/^\.\//, "")))];
  const rules = [setup.rules, setup.lenses, instructions, objective ?? null, local ?? false];
  const tip = plan.tag ?? plan.commit;
  return hashOf(plan.base, tip, plan.known, values, setup.connection, globs, rules, manifest.version);
}

export function writeJobFile(
  dir: string,
  name: "input.json" | "result.json",
  content: object,
): Promise<void> {
  return writeFileAtomic(join(dir, name), JSON.stringify(withChecksum({ format: 1, ...content })), {
    mode: 0o600,
  });
}

export function readInput(dir: string): JobInput {
  const input = readJson<JobInput>(join(dir, "input.json"));
  if (input?.plan && input.setup) return input;
  throw new VetdiffError("JOB_FAILED", "The job's input is missing or damaged.", { hint: "Push again." });
}

/** The reviews are kept with the job too, since saved ones are pruned on their own. */
export function readResult(dir: string): Review[] | null {
  const reviews = readJson<{ reviews: Review[] }>(join(dir, "result.json"))?.reviews;
  return Array.isArray(reviews) && reviews.length > 0 ? reviews : null;
}

export function appendLog(dir: string, text: string): void {
  const path = join(dir, "progress.log");
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES) return;
  appendFileSync(path, `${new Date().toISOString()} ${makeVisible(text).replaceAll("\n", " ")}\n`, {
    mode: 0o600,
  });
}

export function readLog(dir: string): string[] {
  const path = join(dir, "progress.log");
  return existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];
}

/** A job by its folder, its key or the start of its key. `root` is the repository that it belongs to. */
export async function findJob(
  name: string,
  options: ProjectOptions,
): Promise<{ store: JobStore; key: string; root: string }> {
  const folder = resolve(options.cwd ?? ".", name);
  if (name && existsSync(join(folder, "status.json"))) {
    const real = realpathSync(folder);
    return {
      store: new JobStore(dirname(real), options.signal),
      key: basename(real),
      root: resolve(real, "../../.."),
    };
  }
  // The hook of a repository with a work tree runs in its git dir.
  const roots = await withGitProject(options, async ({ root, repository }) => [repository.gitDir, root]);
  const storeIn = (root: string) => new JobStore(join(root, JOBS_DIR), options.signal);
  const keysIn = (root: string) =>
    storeIn(root)
      .keys()
      .filter((each) => name !== "" && each.startsWith(name));
  const root = roots.find((each) => keysIn(each).length > 0) ?? roots[0] ?? "";
  const store = storeIn(root);
  const [key, other] = keysIn(root);
  if (key && !other) return { store, key, root };
  const message = key
    ? `More than one job's key starts with ${name}.`
    : `There is no job "${makeVisible(name)}".`;
  throw new VetdiffError("JOB_NOT_FOUND", message, { hint: `Jobs are the folders in ${store.dir}.` });
}

function readJson<T>(path: string): T | null {
  try {
    return withoutChecksum(JSON.parse(readFileSync(path, "utf8"))) as T | null;
  } catch {
    return null;
  }
}
