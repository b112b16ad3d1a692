export { createReviewCache } from "./cache.js";
export { createReviewStore } from "./reviews/store.js";
export { writeFileAtomic } from "./write-file-atomic.js";
