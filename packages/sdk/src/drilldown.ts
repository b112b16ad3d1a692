import {
  type Change,
  type Drilldown,
  type FileDiff,
  type Issue,
  isVetdiffError,
  parseDiff,
  type SavedReview,
  VetdiffError,
} from "@vetdiff/core";
import type { Repository } from "@vetdiff/git-adapters";
import { findIssue } from "./find-issue.js";
import type { Project } from "./project/project.js";
import { loadRules } from "./review/load-rules.js";
import type { ReviewOptions } from "./review/options.js";
import { withReviewedProject } from "./review/review.js";
import { openReviewStore } from "./review-store.js";

export interface DrilldownOptions
  extends Pick<ReviewOptions, "cwd" | "env" | "signal" | "model" | "settings" | "onEvent"> {
  /** The start of a fingerprint, `<review>/<id>`, or an id in the latest review. */
  issue: string;
}

export interface DrilldownResult {
  /** The id of the review that it is saved with. */
  review: string;
  issue: Issue;
  drilldown: Drilldown;
}

/**
 * Explains one issue in depth, and saves that with its review. One that is saved is given again with no
 * request, unless the setting `cache` is false.
 */
export function drilldown(options: DrilldownOptions): Promise<DrilldownResult> {
  return withReviewedProject(options, (project) => explain(project, options), false);
}

async function explain(project: Project, options: DrilldownOptions): Promise<DrilldownResult> {
  const { review, issue } = await findIssue(project, options.issue);
  if (issue.drilldown && options.settings?.cache !== false)
    return { review: review.id, issue, drilldown: issue.drilldown };

  const { prepareJob, runDrilldown } = await import("./review/pipeline.js");
  const asked = { ...options, requireModel: true, objective: review.objective ?? undefined };
  const rules = await loadRules(project, asked);
  const job = await prepareJob(project, await changeOf(review, issue, project.repository), rules, asked);
  if (!job.model)
    throw new VetdiffError("API_KEY_MISSING", "A drilldown needs a model.", {
      hint: "Run `vetdiff doctor`.",
    });
  // Trees made from the saved diff hold its placeholders, so the secrets are in the index or on disk.
  const uncommitted = commitOf(review) ? [] : (["staged", "all"] as const);
  const ends = [job.change.trees];
  for (const kind of uncommitted) ends.push(await treesOf(project.repository, { kind }));
  const originals = {
    paths: review.coverage.map(({ file }) => file),
    trees: ends.flatMap((trees) => (trees ? [trees.old, trees.new] : [])),
  };
  const explained = { ...issue, drilldown: await runDrilldown(job, job.model, issue, originals) };

  // Read again, since another drilldown may have been saved meanwhile.
  const store = (await openReviewStore(project))?.store;
  const latest = (await store?.get(review.id)) ?? review;
  const update = <T extends Issue>(issues: T[]): T[] =>
    issues.map((other) => (other.id === issue.id ? { ...other, drilldown: explained.drilldown } : other));
  await store?.save({ ...latest, issues: update(latest.issues), suppressed: update(latest.suppressed) });
  return { review: review.id, issue: explained, drilldown: explained.drilldown };
}

/** The saved diff, with the closest trees available, since the reviewed ones are not saved. */
async function changeOf(review: SavedReview, issue: Issue, repository: Repository | null): Promise<Change> {
  const { diff, branch, commit } = review;
  const files = parseDiff(diff);
  const patched = await treesOf(repository, { kind: "diff", diff });
  const tip = commitOf(review);
  const committed = tip ? await treesOf(repository, { kind: "range", old: tip, new: tip }) : null;
  const file = files.find(({ path }) => path === issue.file);
  const trees = committed
    ? { old: patched?.old ?? committed.old, new: committed.new }
    : await uncommittedTrees(review, file, patched, repository);
  return { kind: "diff", label: review.change.label, files, trees, branch, commit, messages: [] };
}

/**
 * Trees that hold the issue's file as it was reviewed. The index and the disk may have moved on, and the model must
 * not explain other code than the issue is about, so with no such trees it gets the saved diff alone.
 */
async function uncommittedTrees(
  review: SavedReview,
  file: FileDiff | undefined,
  patched: Change["trees"],
  repository: Repository | null,
): Promise<Change["trees"]> {
  const blob = file?.newBlob;
  if (!blob) return patched ?? treesOf(repository, { kind: "all" });
  const holdsFile = async (trees: Change["trees"]) =>
    (await trees?.new.list())?.some((entry) => entry.path === file.path && entry.blob.startsWith(blob));
  if (await holdsFile(patched)) return patched;
  const kinds = review.change.kind === "staged" ? (["staged", "all"] as const) : (["all", "staged"] as const);
  for (const kind of kinds) {
    const trees = await treesOf(repository, { kind });
    if (await holdsFile(trees)) return trees;
  }
  // It has placeholders for the secrets, and is otherwise the same.
  return patched;
}

/** Null unless the review was of committed work. */
function commitOf({ change, commit }: SavedReview): string | null {
  return change.kind === "base" || change.kind === "range" ? commit : null;
}

async function treesOf(
  repository: Repository | null,
  spec: Parameters<Repository["change"]>[0],
): Promise<Change["trees"]> {
  // Only a patch needs its files in order to have trees.
  const change = await repository
    ?.change(spec, { select: () => spec.kind === "diff" })
    .catch((error: unknown) => {
      if (isVetdiffError(error, "UNKNOWN_REF") || isVetdiffError(error, "NO_WORK_TREE")) return null;
      throw error;
    });
  return change?.trees ?? null;
}
