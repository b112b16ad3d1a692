export type { ForgeKind } from "./forge.js";
export {
  type PullRequestOptions,
  type PullRequestReview,
  previewPullRequest,
  reviewPullRequest,
} from "./review-pull-request.js";
