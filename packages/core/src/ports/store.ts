import type { SavedReview } from "../review.js";

export interface ReviewStore {
  save(review: SavedReview): Promise<void>;
  /** By its id, an id's unique start, or its file's name. Null when there is none. */
  get(name: string): Promise<SavedReview | null>;
  /** The newest first. */
  list(options?: { limit?: number }): Promise<SavedReview[]>;
}
