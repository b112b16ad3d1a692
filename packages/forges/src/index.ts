export type { ForgeKind } from "./forge.js";
export { FORGE_KINDS, type Forge, type Place, type PullRequest } from "./forge.js";
export { locateRepository } from "./locate.js";
export { openForge } from "./open-forge.js";
export {
  type PullRequestOptions,
  type PullRequestReview,
  previewPullRequest,
  reviewOpenPull,
  reviewPullRequest,
} from "./review-pull-request.js";
