export { Azure } from "./azure.js";
export { checkType } from "./azure-types.js";
export { createGitHubPull, diffIn, source } from "./github-pull.js";
export { GitLab } from "./gitlab.js";
export type { Hosted } from "./hosted.js";
export { BUG, BUGGY, GUARD, lines, START } from "./shop.js";
