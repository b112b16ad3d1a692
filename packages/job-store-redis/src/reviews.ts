import { type ReviewStore, type SavedReview, VetdiffError } from "@vetdiff/core";
import { hashOf, plural } from "@vetdiff/utils";
import type { Link } from "./link.js";
import { decode, encode } from "./record.js";
import { requireWhole } from "./require-whole.js";
import { openShelf } from "./shelf.js";

const BOUND = { entries: 200, bytes: 200 * 1024 ** 2 };
const REVIEW_ID = /^\d{8}-\d{6}-[0-9a-z]{1,32}$/;
const REVIEW_FORMAT = 1;

export function createReviews(link: Link, base: string, project: string): ReviewStore {
  const shelf = openShelf(link, `${base}:reviews:${hashOf(project)}`, BOUND);
  return {
    async save(review) {
      if (!REVIEW_ID.test(review.id)) {
        throw new VetdiffError("INVALID_ARGUMENT", `"${review.id}" is not a review's id.`, {
          hint: "Give the date and time in UTC and a random part, as in 20260131-094500-a1b2c3.",
        });
      }
      await shelf.put(review.id, encode(review.id, review), Date.parse(review.created_at) || undefined);
    },
    async get(name) {
      const id = name && findId(await shelf.names(), name);
      const text = id && (await shelf.get(id));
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
      if (limit !== Infinity) requireWhole("limit", limit, 0);
      const reviews: SavedReview[] = [];
      // One at a time, so that a webhook's command never waits behind all of them.
      for (const id of await shelf.names()) {
        if (reviews.length >= limit) break;
        const review = decode<SavedReview>(id, (await shelf.get(id)) ?? "")?.value;
        if (review?.format === REVIEW_FORMAT) reviews.push(review);
      }
      return reviews;
    },
  };
}

function findId(ids: string[], name: string): string | undefined {
  const exact = ids.find((id) => id === name || `${id}.json` === name);
  const matches = exact ? [exact] : ids.filter((id) => id.startsWith(name) || id.endsWith(`-${name}`));
  if (matches.length <= 1) return matches[0];
  throw new VetdiffError("INVALID_ARGUMENT", `"${name}" matches ${plural(matches.length, "review")}.`, {
    hint: `Give more of the id, such as ${matches.slice(0, 3).join(" or ")}.`,
  });
}
