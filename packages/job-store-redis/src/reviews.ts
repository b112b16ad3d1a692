import {
  findReviewId,
  type ReviewStore,
  requireReviewId,
  requireWholeNumber,
  type SavedReview,
  VetdiffError,
} from "@vetdiff/core";
import { hashOf } from "@vetdiff/utils";
import { openBoundedMap } from "./bounded-map.js";
import type { Link } from "./link.js";
import { decode, encode } from "./record.js";

const BOUND = { entries: 200, bytes: 200 * 1024 ** 2 };
const REVIEW_FORMAT = 1;

export function createReviews(link: Link, base: string, project: string): ReviewStore {
  const stored = openBoundedMap(link, `${base}:reviews:${hashOf(project)}`, BOUND);
  return {
    async save(review) {
      requireReviewId(review.id);
      await stored.put(review.id, encode(review.id, review), Date.parse(review.created_at) || undefined);
    },
    async get(name) {
      const id = findReviewId(await stored.names(), name);
      const text = id && (await stored.get(id));
      if (!id || !text) return null;
      const review = decode<SavedReview>(id, text)?.value;
      if (review?.format === REVIEW_FORMAT) return review;
      throw review
        ? new VetdiffError("FORMAT_TOO_NEW", `Review ${id} has format ${review.format}.`, {
            hint: "Upgrade vetdiff to read it.",
          })
        : new VetdiffError("STORE_FAILED", `Review ${id} is damaged.`, { hint: "Run the review again." });
    },
    async list({ limit = Infinity } = {}) {
      if (limit !== Infinity) requireWholeNumber("limit", limit, 0);
      const reviews: SavedReview[] = [];
      // One at a time, so that other commands on this connection, such as a webhook's, are not held up.
      for (const id of await stored.names()) {
        if (reviews.length >= limit) break;
        const review = decode<SavedReview>(id, (await stored.get(id)) ?? "")?.value;
        if (review?.format === REVIEW_FORMAT) reviews.push(review);
      }
      return reviews;
    },
  };
}
