export { createReviewCache } from "./cache.js";
export type { JobStatus } from "./jobs/status.js";
export { JobStore } from "./jobs/store.js";
export { createWorkQueue } from "./queue/queue.js";
export { createReviewStore } from "./reviews/store.js";
