export {
  change,
  count,
  coverage,
  drilldown,
  errorInfo,
  issue,
  review,
  savedReview,
  text,
  texts,
  verdict,
} from "./review.js";
