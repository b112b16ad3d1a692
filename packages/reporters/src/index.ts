export { formatReview, type ReviewFormat } from "./format-review.js";
