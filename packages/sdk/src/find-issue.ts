import { type Issue, invalidArgument, type ReviewStore, type SavedReview, VetdiffError } from "@vetdiff/core";
import type { Project } from "./project/project.js";
import { openReviewStore } from "./review-store.js";

export interface FoundIssue {
  review: SavedReview;
  issue: Issue;
}

const FINGERPRINT = /^[0-9a-f]{4,}$/;

/** Finds an issue by the start of its fingerprint, as `<review>/<id>`, or by its id in the latest foreground review. */
export async function findIssue(project: Project, name: string): Promise<FoundIssue> {
  const store = (await openReviewStore(project))?.store;
  const [, reviewName, wanted = ""] = /^(?:(.+)\/)?([^/]*)$/s.exec(String(name ?? "")) ?? [];
  const isFingerprint = FINGERPRINT.test(wanted);
  const search = (reviews: readonly SavedReview[]): FoundIssue[] =>
    reviews.flatMap((review) =>
      [...review.issues, ...review.suppressed]
        .filter((issue) => (isFingerprint ? issue.fingerprint.startsWith(wanted) : issue.id === wanted))
        .map((issue) => ({ review, issue })),
    );

  const first = reviewName ? await store?.get(reviewName) : await latestIn(store);
  if (!first) {
    const message = reviewName
      ? `There is no saved review "${reviewName}".`
      : "No review has been saved here yet.";
    throw new VetdiffError("REVIEW_NOT_FOUND", message, {
      hint: "`vetdiff history` lists them, and `vetdiff` makes one.",
    });
  }
  let found = search([first]);
  if (found.length === 0 && isFingerprint && !reviewName) found = search((await store?.list()) ?? []);
  const [newest] = found;
  if (!newest) {
    const where = isFingerprint && !reviewName ? "any saved review" : `the review ${first.id}`;
    throw new VetdiffError("ISSUE_NOT_FOUND", `There is no issue "${wanted}" in ${where}.`, {
      hint: "`vetdiff show-review` prints each issue's id and fingerprint.",
    });
  }
  if (found.some(({ issue }) => issue.fingerprint !== newest.issue.fingerprint))
    throw invalidArgument(`More than one fingerprint starts with ${wanted}.`, "Give more of it.");
  return newest;
}

/** A job or an agent's hook may finish at any moment, and must not change what an id means. */
async function latestIn(store: ReviewStore | undefined): Promise<SavedReview | undefined> {
  const [latest] = (await store?.list({ limit: 1 })) ?? [];
  if (!latest?.background) return latest;
  return (await store?.list())?.find(({ background }) => !background) ?? latest;
}
