import { type SavedReview, VetdiffError } from "@vetdiff/core";
import { type ProjectOptions, withProject } from "./project/open.js";
import { openReviewStore } from "./review-store.js";

/** This working tree's saved reviews, the newest first. */
export function listReviews(options: ProjectOptions & { limit?: number } = {}): Promise<SavedReview[]> {
  return withProject(options, async (project) => {
    const saved = await openReviewStore(project);
    return (await saved?.store.list({ limit: options.limit })) ?? [];
  });
}

/** A saved review by its id, the start of its id or its file's name. The latest when `id` is absent. */
export function getReview(options: ProjectOptions & { id?: string } = {}): Promise<SavedReview> {
  return withProject(options, async (project) => {
    const { id } = options;
    const store = (await openReviewStore(project))?.store;
    const review = id === undefined ? (await store?.list({ limit: 1 }))?.[0] : await store?.get(id);
    if (review) return review;
    throw id === undefined
      ? new VetdiffError("REVIEW_NOT_FOUND", "No review has been saved here yet.", {
          hint: "Run `vetdiff` to make one.",
        })
      : new VetdiffError("REVIEW_NOT_FOUND", `There is no saved review "${id}".`, {
          hint: "`vetdiff history` lists them.",
        });
  });
}
